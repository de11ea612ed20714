// Sums, products, and conversions between floats.

defm V_ADD : Native<fadd, [F16, F16X2, F32, F64]>;
defm V_MUL : Native<fmul, [F16, F16X2, F32, F64]>;
defm V_FMA : Native<fma, [F16, F16X2, F64]>;

// Written over its third source, a product and a sum has a short form, on processors that have `twin`.
multiclass ProductAndSum<SDNode op, string stem, list<Predicate> predicates, string twin,
                         Predicate has_twin> {
  def _IN_PLACE : Gcn<"v_" # twin # "_f32_e32", [F32], [F32, F32]>, Requires<[has_twin]>;
  let Accumulating = !cast<Gcn>(NAME # "_IN_PLACE") in
  def NAME : Alu<stem, op, F32, 3>, Requires<predicates>;
  def : Legal<[op], [f32]>, When<predicates>;
}

// It rounds the product too, and flushes denormals in any mode.
defm "" : Nodes<["fmad"], SDTFPTernaryOp>;

defm V_FMA_F32 : ProductAndSum<fma, "fma", [], "fmac", HasFmac>;
defm V_MAD_F32 : ProductAndSum<fmad, "mad", [HasMad], "mac", HasMad>;

// The residue of a division of halves, which reads them as they are.
def V_MAD_MIX_F32 : Gcn<"", [F32], [PlainF16, F32, F16]>, Requires<[HasMad, HasPacked]> {
  let AsmString = "v_mad_mix_f32 $d, -$a, $b, $c op_sel_hi:[1,0,1]";
  let Pattern = [(set f32:$d, (fmad (fneg (fpextend f16:$a)), f32:$b, (fpextend f16:$c)))];
}

foreach slot = [F16, F32] in let Predicates = slot.Needs in {
  def V_SUBREV_ # slot : Alu<"subrev", null_frag, slot, 2>;
  let Reversed = !cast<Gcn>("V_SUBREV_" # slot) in def V_SUB_ # slot : Alu<"sub", fsub, slot, 2>;
  def : Legal<[fsub], [slot.Type]>;
}

defvar AsSum = [Rewrite<(fsub $a, $b), [(fadd $a, (fneg $b))]>];
def SubtractDoubles : Expand<fsub, [f64], AsSum>;
def SubtractPairs : Expand<fsub, [v2f16], AsSum>, When<[HasPacked]>;
def SubtractHalves : Expand<fsub, [f16], AsSum>, When<[], unless = [HasHalves]>;

// f32 has over twice the digits, so rounding twice gives the same as rounding once.
def ThroughF32 : Widen<[fadd, fmul, fdiv], [f16], f32>, When<[], unless = [HasHalves]>;

multiclass Convert<SDNode op, Slot to, Slot from> {
  def NAME : Operation<!tolower(NAME), op, [to], [from], short = true> {
    let HasSdwaForm = !and(!ne(to, F64), !ne(from, F64));
  }
  def : Legal<[op], [to.Type]>, From<[from.Type]>;
}

defm V_CVT_F32_F16 : Convert<fpextend, F32, F16>;
defm V_CVT_F64_F32 : Convert<fpextend, F64, F32>;
defm V_CVT_F16_F32 : Convert<fpround, F16, F32>;
defm V_CVT_F32_F64 : Convert<fpround, F32, F64>;
def ExtendTwice : Widen<[fpextend], [f64], f32>, From<[f16]>;

// The sign moves to an operand, where it is free.
def NegatedProduct : Combine<(fneg (one_use (fmul $a, $b))), (fmul $a, (fneg $b))>;
def NegatedRounding : Combine<(fneg (one_use (fpround f32:$a))), (fpround (fneg $a))>;
