// Operations whose operands have the type of their result.

// The instructions for `op`, which is `node` or a special case of it.
multiclass Instructions<SDNode node, string stem, list<On> groups, SDPatternOperator op = node> {
  foreach group = groups in
    foreach type = group.Types in
      defm "" : Forms<stem # "." # type.Name, op, type, !listsplat(type, node.TypeProfile.NumOperands),
                      type.Modes, group.Predicates>;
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
defm "" : Native<fneg,     "neg%",     [Floats, Halves<HasHalfNeg>, Bfloats<IsAmpere>]>;
defm "" : Native<fabs,     "abs%",     [Floats, Halves<HasHalfAbs>, Bfloats<IsAmpere>]>;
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

defm "" : Native<add, "add", [Signed]>;
defm "" : Native<sub, "sub", [Signed]>;
foreach op = [and, or, xor] in defm "" : Native<op, op.Opcode, [Bits, On<[PRED]>]>;
defm "" : Native<shl, "shl", [On<[B32]>]>;
defm "" : Native<srl, "shr", [On<[U32]>]>;
defm "" : Native<sra, "shr", [On<[S32]>]>;

// Where there is no instruction

// f32 has over twice the digits, so rounding twice gives the same as rounding once. An fma needs more.
def ThroughF32 : Widen<[fadd, fsub, fmul, fdiv, fsqrt, fminnum, fmaxnum] # Roundings, [f16, bf16], f32>,
                 Fallback;
def AbsoluteThroughF32 : Widen<[fabs], [f16], f32>, Fallback;
def FmaThroughF64 : Widen<[fma], [f16], f64>, Fallback;

class OnBits<SDNode node, list<ValueType> types, SDNode op, int mask>
    : Expand<node, types, [Rewrite<(node $a), [(bitconvert (op (i16 (bitconvert $a)), mask))]>]>, Fallback;
def FlipSign : OnBits<fneg, [f16, bf16], xor, 0x8000>;
def ClearSign : OnBits<fabs, [bf16], and, 0x7FFF>;

def CopySignBit : Expand<fcopysign, [f16, bf16], [Rewrite<(fcopysign $a, $b),
    [(bitconvert (or (and (i16 (bitconvert $a)), 0x7FFF), (and (bitconvert $b), 0x8000)))]>]>;

// Picks by comparing, and then mends what a comparison cannot see: a NaN, and the sign of a zero.
class Extreme<dag source, CondCode order, ValueType int_type, int winning_zero, bit nans, bit zeros>
    : Rewrite<source, !listconcat(
        [(select:$picked (i1 (setcc $a, $b, order)), $a, $b),
         !if(nans, (select:$number (i1 (setcc $a, $b, SETUO)), NaN, $picked), (value:$number $picked))],
        !if(zeros,
            [(select:$first (i1 (setcc (int_type (bitconvert $a)), winning_zero, SETEQ)), $a, $number),
             (select:$either (i1 (setcc (int_type (bitconvert $b)), winning_zero, SETEQ)), $b, $first),
             (select (i1 (setcc $number, Zero, SETOEQ)), $either, $number)],
            []))>;

multiclass ByComparing<SDNode op, CondCode order, bit negative_zero_wins> {
  foreach type = [f16, bf16, f32, f64] in {
    defvar int_type = BitsOf<type>.Type;
    defvar winner = !shl(negative_zero_wins, !sub(type.Size, 1));
    defvar no_zeros = [(nsz (op $a, $b)), (op $a, (nonzero $b))];
    def _ # type : Expand<op, [type], !listconcat(
        !foreach(source, no_zeros, Extreme<(nnan source), order, int_type, winner, false, false>),
        !foreach(source, no_zeros, Extreme<source, order, int_type, winner, true, false>),
        [Extreme<(nnan (op $a, $b)), order, int_type, winner, false, true>,
         Extreme<(op $a, $b), order, int_type, winner, true, true>])>, Fallback;
  }
}

defm Minimum : ByComparing<fminimum, SETOLT, negative_zero_wins = true>;
defm Maximum : ByComparing<fmaximum, SETOGT, negative_zero_wins = false>;

// Cheaper forms

defm Fuse : Contractions<[f16, f32, f64] # VectorsOf<[f16, f32, f64]>.Types>;
defm FuseBfloat : Contractions<[bf16] # VectorsOf<[bf16]>.Types>, When<[IsAmpere]>;

let AfterLegalizing = false in {
  def MinusConstant : Combine<(fsub $a, (constant $b)), (fadd $a, (fneg $b))>;
  def TimesTwo : Combine<(fmul $a, Float<"2.0">), (fadd $a, $a)>;
  def NegationTimesConstant : Combine<(fmul (fneg $a), (constant $b)), (fmul $a, (fneg $b))>;
  def NegationInFma : Combine<(fma (fneg $a), (constant $b), $c), (fma $a, (fneg $b), $c)>;
  def FmaByOne : Combine<(fma $a, One, $b), (fadd $a, $b)>;
  def FmaByMinusOne : Combine<(fma $a, MinusOne, $b), (fsub $b, $a)>;
  def ByPowerOfTwo : Combine<(fdiv $a, (has_exact_inverse $b)), (fmul $a, (fdiv One, $b))>;
}

// Where only its bits are wanted, a sign is changed as a bit.
class SignAsBit<dag change, SDNode op, int mask>
    : Combine<(bitconvert (one_use change)), (op (bitconvert $a), mask), [i16]>;
def SetSignBit : SignAsBit<(fneg (one_use (fabs $a))), or, 0x8000>;
def FlipSignBit : SignAsBit<(fneg $a), xor, 0x8000>;
def ClearSignBit : SignAsBit<(fabs $a), and, 0x7FFF>;
