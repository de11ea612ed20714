// Rewrites that pay on every target. None changes a result, but for the payload of a NaN.

def DoubleNegation : Combine<(fneg (fneg $a)), (value $a)>;
def AbsoluteOfNegation : Combine<(fabs (fneg $a)), (fabs $a)>;
def AbsoluteTwice : Combine<(fabs (fabs $a)), (fabs $a)>;

def TimesOne : Combine<(fmul $a, One), (value $a)>;
def TimesMinusOne : Combine<(fmul $a, MinusOne), (fneg $a)>;
def PlusMinusZero : Combine<(fadd $a, MinusZero), (value $a)>;
def MinusPlusZero : Combine<(fsub $a, Zero), (value $a)>;
def PlusZero : Combine<(nsz (fadd $a, Zero)), (value $a)>;
def NegationsInProduct : Combine<(fmul (fneg $a), (fneg $b)), (fmul $a, $b)>;
def NegationsInFma : Combine<(fma (fneg $a), (fneg $b), $c), (fma $a, $b, $c)>;

// Legalizing may have to go the other way.
let AfterLegalizing = false in {
  def FromMinusZero : Combine<(fsub MinusZero, $a), (fneg $a)>;
  def FromZero : Combine<(nsz (fsub Zero, $a)), (fneg $a)>;
  def PlusNegation : Combine<(fadd $a, (fneg $b)), (fsub $a, $b)>;
  def MinusNegation : Combine<(fsub $a, (fneg $b)), (fadd $a, $b)>;
  def ThereAndBack : Combine<(fpround (fpextend f16:$a)), (value $a), [f16]>;
}

// Only the other operand can make these true or false.
foreach test = [SETO, SETUO] in {
  def test # WithNumber : Combine<(setcc $a, (not_nan $b), test), (setcc $a, $a, test), [i1]>;
  def test # OfNumber : Combine<(setcc (not_nan $a), $b, test), (setcc $b, $b, test), [i1]>;
}

// Each target says where fusing pays.
multiclass Contractions<list<ValueType> types> {
  defvar product = (contract (fmul $a, $b));
  let AfterLegalizing = false in {
    def Sum : Combine<(contract (fadd product, $c)), (fma $a, $b, $c), types>;
    def Difference : Combine<(contract (fsub product, $c)), (fma $a, $b, (fneg $c)), types>;
    def Remainder : Combine<(contract (fsub $c, product)), (fma (fneg $a), $b, $c), types>;
  }
}
