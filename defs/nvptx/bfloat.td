// bf16 on processors that have few instructions for it, or none. It is the high half of an f32.

// From sm_80 on, an fma does the work of the other three.
class ByFma<SDNode op, dag fused>
  : Expand<op, [bf16, v2bf16], [Rewrite<(op $a, $b), [fused]>]>,
    When<[IsAmpere], unless = [HasBfloat]>;
def AddByFma : ByFma<fadd, (fma $a, One, $b)>;
def SubtractByFma : ByFma<fsub, (fma $b, MinusOne, $a)>;
def MultiplyByFma : ByFma<fmul, (fma $a, $b, MinusZero)>;

// From bf16

def ExtendByShifting : Expand<fpextend, [f32], [Rewrite<(fpextend $a),
    [(bitconvert (shl (i32 (zext (i16 (bitconvert $a)))), (i32 16)))]>]>, From<[bf16]>, Fallback;
def FromBfloatThroughF32 : Widen<[fpextend, fp_to_sint, fp_to_uint], [i16, i32, i64, f64], f32>,
  From<[bf16]>, Fallback;

// To bf16

// Adding just under half a unit, and one more if the result would be odd, rounds to nearest even.
def RoundByAdding : Expand<fpround, [bf16], [Rewrite<(fpround $a), [
  (i32:$word (bitconvert $a)),
  (add:$rounded (add (and (srl $word, (i32 16)), 1), $word), 0x7FFF),
  (select:$chosen (i1 (setcc $a, $a, SETUO)), (or $word, 0x400000), $rounded),
  (extractelt (v2bf16 (bitconvert (srl $chosen, (i32 16)))), (i32 0))]>]>, From<[f32]>, Fallback;

def BFE_U32 : Inst<(outs Words:$d), (ins Words:$a), "bfe.u32 $d, $a, 16, 1;",
                   [(set i32:$d, (and (Only<srl> i32:$a, (i32 16)), 1))]>;

// What is rounded to f32 and then again may land on a tie that it was not on. So the first rounding
// picks the odd one of the two neighbours, which is never a tie.
def DoubleThroughOdd : Expand<fpround, [bf16], [Rewrite<(fpround $a), [
  (f32:$nearest (fpround $a)),
  (f64:$back (fpextend $nearest)),
  (i32:$word (bitconvert $nearest)),
  (add:$other $word, (select (i1 (setcc (fabs $a), (fabs $back), SETOGT)), 1, -1)),
  (select:$odd (i1 (trunc $word)), $word, $other),
  (fpround (f32 (bitconvert (select (i1 (setcc $a, $back, SETUEQ)), $word, $odd))))]>]>,
  From<[f64]>, Fallback;

// Other operations can round down and up, which gives both neighbours.
class Directed<SDNode op> : SDNode<NAME, op.TypeProfile>;
class ThroughOdd<dag source, dag down, dag up>
  : Expand<!getdagop<SDNode>(source), [bf16], [Rewrite<source, [
    (f32:$down down),
    (f32:$up up),
    (fpround (select (i1 (trunc (i32 (bitconvert $down)))), $down, $up))]>]>, Fallback;

foreach rounding = ["rm", "rp"] in {
  foreach op = [sint_to_fp, uint_to_fp, fma] in def op # _ # rounding : Directed<op>;
  defm "" : Convert<!cast<SDNode>("sint_to_fp_" # rounding), "." # rounding, Single, On<[S32, S64]>>;
  defm "" : Convert<!cast<SDNode>("uint_to_fp_" # rounding), "." # rounding, Single, On<[U32, U64]>>;
  defm "" : Native<!cast<SDNode>("fma_" # rounding), "fma." # rounding # "%", [Single]>;
}

def SignedThroughOdd : ThroughOdd<(sint_to_fp $a), (sint_to_fp_rm $a), (sint_to_fp_rp $a)>,
  From<[i32, i64]>;
def UnsignedThroughOdd : ThroughOdd<(uint_to_fp $a), (uint_to_fp_rm $a), (uint_to_fp_rp $a)>,
  From<[i32, i64]>;
defvar Extended = (fma (fpextend $a), (fpextend $b), (fpextend $c));
def FmaThroughOdd : ThroughOdd<(fma $a, $b, $c), !setdagop(Extended, fma_rm), !setdagop(Extended, fma_rp)>;

// An f32 holds these exactly.
def ShortThroughF32 : Widen<[sint_to_fp, uint_to_fp], [bf16], f32>, From<[i1, i16]>, Fallback;
