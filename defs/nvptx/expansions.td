// Arithmetic that a processor has no instruction for.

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
