// The intrinsics that all targets share.

defm Intrinsic : Spell<[fabs, fma], "llvm.">;
defm Intrinsic : Spell<[fminnum, fmaxnum, fminimum, fmaximum, fsqrt, ffloor, fceil, ftrunc, frint,
                        fnearbyint, fround, froundeven, fcopysign], "llvm.", prefix = "f">;
def MinimumNumber : SpellAs<"llvm.minimumnum", fminnum>;
def MaximumNumber : SpellAs<"llvm.maximumnum", fmaxnum>;
def FMulAdd : SpellAs<"llvm.fmuladd", fma>;

let Form = OnIntegers in {
  defm Intrinsic : Spell<[smin, smax, umin, umax, ctpop, bswap, bitreverse, fshl, fshr], "llvm.">;
  foreach op = ["uadd", "sadd", "usub", "ssub"] in
    def Saturating_ # op : SpellAs<"llvm." # op # ".sat", !cast<SDNode>(op # "sat")>;
}
let Form = OnIntegerWithPromise in defm Intrinsic : Spell<[abs, ctlz, cttz], "llvm.">;
let Form = Orders in defm Intrinsic : Spell<[ucmp, scmp], "llvm.">;

foreach sign = ["u", "s"] in {
  foreach op = [add, sub, mul] in let Form = Overflows, Companion = op.Opcode in
  def Checked_ # sign # op : SpellAs<"llvm." # sign # op # ".with.overflow",
                                     !cast<SDNode>(sign # op # "_overflows")>;
  let Form = Saturates in
  def Saturating_fpto # sign : SpellAs<"llvm.fpto" # sign # "i.sat", !cast<SDNode>("fp_to_" # sign # "int_sat")>;
}

let Form = ToInteger in {
  defm Intrinsic : Spell<[lround, lrint], "llvm.">;
  defm Longer : Spell<[lround, lrint], "llvm.l">;
}

let Form = Reduces in {
  defm Reduction : Spell<[add, mul, and, or, xor, smin, smax, umin, umax, fminimum, fmaximum],
                         "llvm.vector.reduce.">;
  def Reduction_fmin : SpellAs<"llvm.vector.reduce.fmin", fminnum>;
  def Reduction_fmax : SpellAs<"llvm.vector.reduce.fmax", fmaxnum>;
}
let Form = ReducesFromStart in defm Reduction : Spell<[fadd, fmul], "llvm.vector.reduce.">;

let Form = HasEffect in def Trap : SpellAs<"llvm.trap", trap>;
let Form = MasksPointer in def PointerMask : SpellAs<"llvm.ptrmask", and>;

// These become no node of their own.
class Lowered<string text, Form form, int operands = 1> : Spelling<text, "", operands> { let Form = form; }
def MemCpy                : Lowered<"llvm.memcpy", Copies>;
def MemCpyInline          : Lowered<"llvm.memcpy.inline", Copies>;
def MemMove               : Lowered<"llvm.memmove", Moves>;
def MemSet                : Lowered<"llvm.memset", Fills>;
def MemSetInline          : Lowered<"llvm.memset.inline", Fills>;
def IsFPClass             : Lowered<"llvm.is.fpclass", Classifies>;
def IsConstant            : Lowered<"llvm.is.constant", IsNeverKnown>;
def Expect                : Lowered<"llvm.expect", Identity, 2>;
def ExpectWithProbability : Lowered<"llvm.expect.with.probability", Identity, 3>;
def LaunderGroup          : Lowered<"llvm.launder.invariant.group", Identity>;
def StripGroup            : Lowered<"llvm.strip.invariant.group", Identity>;

// It only tells an optimiser or a debugger something, and leaves no code.
class Marker<string text> { string Text = text; }
foreach name = ["assume", "dbg.assign", "dbg.declare", "dbg.label", "dbg.value", "donothing",
                "experimental.noalias.scope.decl", "fake.use", "invariant.end", "invariant.start",
                "lifetime.end", "lifetime.start", "prefetch", "sideeffect", "var.annotation"] in
  def Marker_ # !subst(".", "_", name) : Marker<"llvm." # name>;
