// Forms that are cheaper in PTX.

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
