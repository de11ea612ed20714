// Comparisons, and choosing by their results.

// Compares both lanes of two pairs.
def compare_pairs : SDNode<"compare_pairs", SDTypeProfile<2, 3, [
  SDTCisVT<0, i1>, SDTCisVT<1, i1>, SDTCisSameAs<2, 3>, SDTCisVT<4, OtherVT>]>>;

multiclass SetP<string test, string condition, list<On> groups> {
  defvar cc = !cast<CondCode>("SET" # !toupper(condition));
  foreach group = groups in
    foreach type = group.Types in
      foreach mode = type.Modes in {
        defvar text = "setp." # test # mode.Suffix # "." # type.Name;
        defvar inputs = (ins type.In:$a, type.In:$b);
        let Predicates = group.Predicates # mode.Predicates in
        if type.VT.isVector then
          def Named<text>.Name : Inst<(outs Truths:$p, Truths:$q), inputs, text # " $p|$q, $a, $b;",
              [(set i1:$p, i1:$q, (compare_pairs type.VT:$a, type.VT:$b, cc))]>;
        else
          def Named<text>.Name : Inst<(outs Truths:$p), inputs, text # " $p, $a, $b;",
              [(set i1:$p, (setcc type.VT:$a, type.VT:$b, cc))]>;
      }
}

defvar Comparable = [Floats, Halves<HasHalf>, Bfloats<HasBfloat>];

// `mirror` is the same relation with its operands swapped.
multiclass Relation<string relation, string mirror = relation> {
  defm "" : SetP<relation, "o" # relation, Comparable>;
  defm "" : SetP<relation # "u", "u" # relation, Comparable>;
  if !eq(relation, mirror) then
    defm "" : SetP<relation, relation, [Bits]>;
  else {
    defm "" : SetP<relation, relation, [Signed]>;
    defm "" : SetP<relation, "u" # relation, [Unsigned]>;
    foreach kind = ["", "O", "U"] in
      def ConstantLast # kind # relation : Combine<
          (constant_first (setcc $a, $b, !cast<CondCode>("SET" # kind # !toupper(relation)))),
          (setcc $b, $a, !cast<CondCode>("SET" # kind # !toupper(mirror)))>;
  }
}

defm "" : Relation<"eq">;
defm "" : Relation<"ne">;
defm "" : Relation<"lt", "gt">;
defm "" : Relation<"le", "ge">;
defm "" : Relation<"gt", "lt">;
defm "" : Relation<"ge", "le">;
defm "" : SetP<"num", "o", Comparable>;
defm "" : SetP<"nan", "uo", Comparable>;

def : Legal<[setcc], [i1]>, From<Bits.VTs # Floats.VTs>;
foreach group = !tail(Comparable) in let Predicates = group.Predicates in {
  def : Legal<[setcc], [i1]>, From<[group.VTs[0]]>;
  def : Legal<[compare_pairs], []>, From<[group.VTs[1]]>;
  def BothLanesOf # group.VTs[1] : Expand<setcc, [v2i1], [Rewrite<(setcc $a, $b, $cc),
      [(compare_pairs:$lanes $a, $b, $cc), (build_vector $lanes, (Result<1> $lanes))]>]>,
    From<[group.VTs[1]]>;
}
def CompareAsF32 : Widen<[setcc], [i1], f32>, From<[f16, bf16]>, Fallback;

// Floats of 32 bits and more have a `selp` of their own. The rest are chosen as bits.
foreach type = Bits.Types # Floats.Types in
  def SELP_ # type : Simple<"selp." # type.Name, select, type, [PRED, type, type]> {
    let AsmString = "selp." # type.Name # " $d, $b, $c, $a;";
  }
foreach type = [F16, BF16, F16X2, BF16X2] in
  def : Pat<(select i1:$p, type.VT:$a, type.VT:$b), (!cast<Instruction>("SELP_B" # type.VT.Size) $p, $a, $b)>;

def : Legal<[select], !listconcat(Shorts.RegTypes, Words.RegTypes, Longs.RegTypes)>, From<[i1]>;
def SelectTruth : Expand<select, [i1],
    [Rewrite<(select $p, $a, $b), [(or (and $p, $a), (and (xor $p, 1), $b))]>]>;
