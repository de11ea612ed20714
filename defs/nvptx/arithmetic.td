// Operations on floats whose operands have the type of their result.

// The instructions for `op`, which is `node` or a special case of it. Without a `%`, none flushes.
multiclass Instructions<SDNode node, string stem, list<On> groups, SDPatternOperator op = node> {
  foreach group = groups in
    foreach type = group.Types in
      defm "" : Forms<stem # "." # type.Name, op, type, !listsplat(type, node.TypeProfile.NumOperands),
                      !if(!eq(!find(stem, "%"), -1), NeverFlushes, type.Modes), group.Predicates>;
}

multiclass Native<SDNode node, string stem, list<On> groups> {
  defm "" : Instructions<node, stem, groups>;
  foreach group = groups in def : Legal<[node], group.VTs>, When<group.Predicates>;
}

class Flagged<SDNode op, string flag>
  : PatFrag<(ops node:$a, node:$b), (op node:$a, node:$b), "self.has_flag(node, \"" # flag # "\")">;

// Without `.rn`, ptxas is free to fuse the instruction with another.
multiclass Fusable<SDNode node, string stem> {
  defvar groups = [Floats, Halves<HasHalf>, Bfloats<HasBfloat>];
  defm "" : Native<node, stem # ".rn%", groups>;
  defm "" : Instructions<node, stem # "%", groups, Flagged<node, "contract">>;
}

defm "" : Fusable<fadd, "add">;
defm "" : Fusable<fsub, "sub">;
defm "" : Fusable<fmul, "mul">;

defvar AmpereHalves = [Halves<IsAmpere>, Bfloats<IsAmpere>];

defm "" : Native<fma,      "fma.rn%",  [Floats, Halves<HasHalf>, Bfloats<IsAmpere>]>;
defm "" : Native<fneg,     "neg",      [Floats, Halves<HasHalfNeg>, Bfloats<IsAmpere>]>;
defm "" : Native<fabs,     "abs",      [Floats, Halves<HasHalfAbs>, Bfloats<IsAmpere>]>;
defm "" : Native<fminnum,  "min%",     !listconcat([Floats], AmpereHalves)>;
defm "" : Native<fmaxnum,  "max%",     !listconcat([Floats], AmpereHalves)>;
defm "" : Native<fminimum, "min%.NaN", !listconcat([On<[F32], [IsAmpere]>], AmpereHalves)>;
defm "" : Native<fmaximum, "max%.NaN", !listconcat([On<[F32], [IsAmpere]>], AmpereHalves)>;
defm "" : Native<fsqrt,    "sqrt.rn%", [Floats]>;
defm "" : Native<fdiv,     "div.rn%",  [Floats]>;
defm "" : Instructions<fdiv, "div.approx%", [On<[F32]>], Flagged<fdiv, "afn">>;

// The sign comes first.
foreach type = Floats.Types in
  def COPYSIGN_ # type : Simple<"", fcopysign, type, [type, type]> {
    let AsmString = "copysign." # type.Name # " $d, $b, $a;";
  }
def : Legal<[fcopysign], Floats.VTs>;
