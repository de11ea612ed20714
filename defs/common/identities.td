// Rewrites that pay on every target. None changes a result, but for the payload of a NaN.

def DoubleNegation : Combine<(fneg (fneg $a)), (value $a)>;
def AbsoluteOfNegation : Combine<(fabs (fneg $a)), (fabs $a)>;
def AbsoluteTwice : Combine<(fabs (fabs $a)), (fabs $a)>;

def TimesOne : Combine<(fmul $a, One), (value $a)>;
def TimesMinusOne : Combine<(fmul $a, MinusOne), (fneg $a)>;
def TimesZero : Combine<(nnan (nsz (fmul $a, (zero $b)))), (value $b)>;
def ByOne : Combine<(fdiv $a, One), (value $a)>;
def PlusMinusZero : Combine<(fadd $a, MinusZero), (value $a)>;
def MinusPlusZero : Combine<(fsub $a, Zero), (value $a)>;
def PlusZero : Combine<(nsz (fadd $a, Zero)), (value $a)>;
def NegationsInProduct : Combine<(fmul (fneg $a), (fneg $b)), (fmul $a, $b)>;
def NegationsInQuotient : Combine<(fdiv (fneg $a), (fneg $b)), (fdiv $a, $b)>;
def NegationsInFma : Combine<(fma (fneg $a), (fneg $b), $c), (fma $a, $b, $c)>;

foreach op = Roundings in
  def op # Twice : Combine<(op (op $a)), (op $a)>;

// Legalizing may have to go the other way.
let AfterLegalizing = false in {
  def FromMinusZero : Combine<(fsub MinusZero, $a), (fneg $a)>;
  def FromZero : Combine<(nsz (fsub Zero, $a)), (fneg $a)>;
  def PlusNegation : Combine<(fadd $a, (fneg $b)), (fsub $a, $b)>;
  def MinusNegation : Combine<(fsub $a, (fneg $b)), (fadd $a, $b)>;
  def ThereAndBack : Combine<(fpround (fpextend f16:$a)), (value $a), [f16]>;
  foreach op = [fadd, fmul, fminnum, fmaxnum, fminimum, fmaximum] in
    def ConstantLast_ # op : Combine<(constant_first (op $a, $b)), (op $b, $a)>;
}

// An undefined operand is taken for whatever saves the most. Expansions must not see it change.
let AfterLegalizing = false in
foreach guard = [undefined, nan] in {
  foreach op = [fadd, fsub, fmul, fdiv] in def op # _ # guard : Combine<(op $a, (guard $b)), (value NaN)>;
  foreach op = [fsub, fdiv] in def guard # _ # op : Combine<(op (guard $a), $b), (value NaN)>;
  foreach op = [fminnum, fmaxnum] in def op # _ # guard : Combine<(op $a, (guard $b)), (value $a)>;
}

multiclass Idle<SDNode op, string never_wins> {
  def OfOne : Combine<(op $a, $a), (value $a)>;
  def OfLimit : Combine<(op $a, Float<never_wins>), (value $a)>;
  def OfUndefined : Combine<(op $a, (undefined $b)), (value $a)> { let AfterLegalizing = false; }
  def OfNaN : Combine<(op $a, (nan $b)), (value $b)>;
}
defm Minimum : Idle<fminimum, "inf">;
defm Maximum : Idle<fmaximum, "-inf">;

// Of two opposite relations, one holds for numbers. For a NaN, the one with `U` does.
foreach pair = [["EQ", "NE"], ["LT", "GE"], ["LE", "GT"], ["NE", "EQ"], ["GE", "LT"], ["GT", "LE"]] in {
  defvar ordered = !cast<CondCode>("SETO" # pair[0]);
  defvar opposite = !cast<CondCode>("SETU" # pair[1]);
  def Not # ordered : Combine<(xor (one_use (setcc $a, $b, ordered)), 1), (setcc $a, $b, opposite)>;
  def Numbers # ordered : Combine<(nnan (setcc $a, $b, !cast<CondCode>("SETU" # pair[0]))),
                                  (setcc $a, $b, ordered)>;
}
def EqualToItself : Combine<(setcc $a, $a, SETOEQ), (setcc $a, $a, SETO), [i1]>;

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
