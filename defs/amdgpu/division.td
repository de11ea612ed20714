// Division. The hardware only estimates a reciprocal, which Newton's method then refines.

defm "" : Nodes<["rcp"], SDTFPUnaryOp>;
// `(div_scale $x, $denominator, $numerator)` scales `$x`, which is one of the other two, away from
// the ends of the range. Its second result says whether the quotient must be scaled back.
defm "" : Nodes<["div_scale"], SDTypeProfile<2, 3, [SDTCisFP<0>, SDTCisVT<1, i1>, SDTCisSameAs<0, 2>,
                                                    SDTCisSameAs<0, 3>, SDTCisSameAs<0, 4>]>>;
// An fma that scales back if its last operand says so.
defm "" : Nodes<["div_fmas"], SDTypeProfile<1, 4, SDTFPTernaryOp.Constraints # [SDTCisVT<4, i1>]>>;
// `(div_fixup $quotient, $denominator, $numerator)` sets the sign, and deals with zeros, infinities and NaNs.
defm "" : Nodes<["div_fixup"], SDTFPTernaryOp>;

let Traits = [OnVectorUnit, Transcendental] in
foreach slot = [F16, F32, F64] in
  def V_RCP_ # slot : Alu<"rcp", rcp, slot, 1>, Requires<slot.Needs>;
defm V_DIV_FIXUP : Native<div_fixup, [F16, F32, F64]>;

foreach slot = [F32, F64] in {
  defvar plain = !cast<Slot>("Plain" # slot);
  def V_DIV_SCALE_ # slot : Operation<"v_div_scale_" # slot.Suffix, div_scale, [slot, Mask],
                                      [plain, plain, plain]>;
  def V_DIV_FMAS_ # slot : Operation<"", div_fmas, [slot], [slot, slot, slot, Mask]> {
    let AsmString = "v_div_fmas_" # slot.Suffix # " $d, $a, $b, $c";
    let Traits = [OnVectorUnit, ReadsVcc];
  }
}

// These change the mode for f32, and hand their operand on, so that what uses it comes after them.
multiclass SetDenormalMode<int mode> {
  def !tolower(NAME) : SDNode<!tolower(NAME), SDTFPUnaryOp>;
  def NAME : Operation<"", !cast<SDNode>(!tolower(NAME)), [PlainF32], [PlainF32]> {
    let AsmString = "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), " # mode;
    let Constraints = "$a = $d";
    let Traits = [];
  }
}
defm KEEP_DENORMALS : SetDenormalMode<3>;
defm FLUSH_DENORMALS : SetDenormalMode<0>;

def : Legal<[rcp, div_scale, div_fmas, keep_denormals, flush_denormals], [f32, f64]>;
def : Legal<[rcp], [f16]>, When<[HasHalves]>;

defvar Quotient = (fdiv $a, $b);

// The sign moves to the operand, where it is free.
def NegatedEstimate : Combine<(fneg (one_use (rcp $a))), (rcp (fneg $a))>;

class MultiplyAdd<bit at_once, dag a, dag b, dag c> {
  dag Tree = !if(at_once, (fmad a, b, c), (fadd (fmul a, b), c));
}

// f16 is divided in f32. Only the exponent of the last correction counts, to break a tie.
class DivideHalves<bit has_mad> : Expand<fdiv, [f16], [
  Rewrite<(fdiv One, $b), [(rcp $b)]>,
  Rewrite<(fdiv MinusOne, $b), [(rcp (fneg $b))]>,
  Rewrite<(afn Quotient), [(fmul $a, (rcp $b))]>,
  Rewrite<(arcp Quotient), [(fmul $a, (rcp $b))]>,
  Rewrite<Quotient, [
    (f32:$n (fpextend $a)),
    (f32:$d (fpextend $b)),
    (rcp:$r $d),
    (fmul:$q0 $n, $r),
    (value:$e0 MultiplyAdd<has_mad, (fneg $d), (value $q0), (value $n)>.Tree),
    (value:$q1 MultiplyAdd<has_mad, (value $e0), (value $r), (value $q0)>.Tree),
    (fmul:$correction MultiplyAdd<has_mad, (fneg $d), (value $q1), (value $n)>.Tree, $r),
    (fadd:$q2 (bitconvert (and (i32 (bitconvert $correction)), 0xFF800000)), $q1),
    (div_fixup (fpround $q2), $b, $a)]>]>;

def DivideHalvesByMad : DivideHalves<true>, When<[HasHalves, HasMad, FlushesDenormals]>;
def DivideHalvesStepwise : DivideHalves<false>, Fallback;

defvar Scale = [(div_scale:$d $b, $b, $a), (div_scale:$n $a, $b, $a)];

// The refinement needs denormals, so `before` and `after` may switch them on for it.
class DivideFloats<SDPatternOperator before, SDPatternOperator after> : Expand<fdiv, [f32], [
  Rewrite<(afn (fdiv MinusOne, $b)), [(rcp (fneg $b))]>,
  Rewrite<(afn Quotient), [(fmul $a, (rcp $b))]>,
  Rewrite<Quotient, Scale # [
    (before:$r0 (rcp $d)),
    (fma:$r (fma (fneg $d), $r0, One), $r0, $r0),
    (fmul:$q0 $n, $r),
    (fma:$q (fma (fneg $d), $q0, $n), $r, $q0),
    (after:$error (fma (fneg $d), $q, $n)),
    (div_fixup (div_fmas $error, $r, $q, (Result<1> $n)), $b, $a)]>]>;

def DivideKeeping : DivideFloats<value, value>, When<[KeepsDenormals]>;
def DivideFlushing : DivideFloats<keep_denormals, flush_denormals>,
  When<[FlushesDenormals], unless = [KeepsDenormals]>;

// From `$n` and `$d`: the quotient `$q`, its `$error`, and the reciprocal `$r`.
defvar RefineDouble = [
  (rcp:$r0 $d),
  (fma:$r1 (fma (fneg $d), $r0, One), $r0, $r0),
  (fma:$r (fma (fneg $d), $r1, One), $r1, $r1),
  (fmul:$q $n, $r),
  (fma:$error (fneg $d), $q, $n)];

class DivideDoubles<dag was_scaled> : Expand<fdiv, [f64], [
  Rewrite<(afn (fdiv $n, $d)), RefineDouble # [(fma $error, $r, $q)]>,
  Rewrite<Quotient, Scale # RefineDouble # [(div_fixup (div_fmas $error, $r, $q, was_scaled), $b, $a)]>]>;

// Scaling shows in the exponent, which is in the high word.
class Unchanged<dag before, dag after> {
  defvar words = !foreach(double, [before, after], (i32 (extractelt (v2i32 (bitconvert double)), (i32 1))));
  dag Test = (i1 (setcc words[0], words[1], SETEQ));
}

def DivideByFlag : DivideDoubles<(Result<1> $n)>, When<[], unless = [HasDivScaleBug]>;
def DivideByExponents : DivideDoubles<(xor Unchanged<(value $a), (value $n)>.Test,
                                           Unchanged<(value $b), (value $d)>.Test)>,
  When<[HasDivScaleBug]>;
