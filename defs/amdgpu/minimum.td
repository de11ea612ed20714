// `minimum` and `maximum`, which give a NaN if either operand is one.

// The older instructions give the other operand instead. Like the newer, they put -0 below +0.
defm "" : Nodes<["min_of_numbers", "max_of_numbers"], SDTFPBinOp, [SDNPCommutative]>;

// `outer` of `inner`, where nothing else needs the inner result.
class Nested<SDNode outer, SDNode inner = outer>
  : PatFrag<(ops node:$a, node:$b, node:$c), (outer (Only<inner> node:$a, node:$b), node:$c)>;

multiclass OfThree<SDNode op, string stem, Slot slot, Predicate predicate> {
  def NAME : Alu<stem # "3", Nested<op>, slot, 3>, Requires<[predicate]>;
}

// Where only the instruction for three exists, it takes one operand twice.
multiclass Twice<SDNode op, Gcn of_three> {
  defvar type = of_three.Results[0].Type;
  let Predicates = of_three.Predicates in {
    let AddedComplexity = -1 in def : Pat<(op type:$a, type:$b), (of_three $a, $b, $b)>;
    def : Legal<[op], [type]> { let Unless = [HasMinimum]; }
  }
}

// The older instruction gives `$number`, and a NaN takes its place where the operands are not ordered.
class NumberOrNaN<int lane> {
  dag Choice = (select (i1 (setcc (f16 (extractelt $a, (i32 lane))), (extractelt $b, (i32 lane)), SETO)),
                       (f16 (extractelt $number, (i32 lane))), NaN);
}
class Mended<SDNode op, SDNode of_numbers, list<ValueType> types, dag result>
  : Expand<op, types, [Rewrite<(op $a, $b), [(of_numbers:$number $a, $b), result]>]>;

multiclass Extreme<SDNode op, SDNode of_numbers, SDNode opposite> {
  defvar stem = !tolower(NAME);
  defvar old_stem = !substr(stem, 0, 3);

  foreach slot = [F16, F32] in
    def S_ # NAME # _ # slot : Gcn<"s_" # stem # "_" # slot.Suffix, [slot], [slot, slot]>, OnScalars,
      Requires<[HasMinimum, HasScalarFloats]>;
  defm V_ # NAME : Native<op, [F16, F16X2, F32, F64], stem, [HasMinimum], short = false>;

  defm V_ # NAME # "3_F32" : OfThree<op, stem, F32, HasMinimum3F32>;
  defm V_ # NAME # "3_F16" : OfThree<op, stem, F16, HasMinimum3F16>;
  defm V_ # NAME # "3_F16X2" : OfThree<op, stem, F16X2, HasMinimum3Packed>;
  // A lone half borrows the packed instruction, unless it has one of its own.
  let AddedComplexity = -1 in
  def V_ # NAME # "3_LOW" : Operation<"v_pk_" # stem # "3_f16", Nested<op>, [PlainF16],
                                      [PlainF16, PlainF16, PlainF16]>, Requires<[HasMinimum3Packed]> {
    let Traits = [OnVectorUnit, OnBothHalves];
  }
  foreach form = ["F32", "F16X2", "LOW"] in defm : Twice<op, !cast<Gcn>("V_" # NAME # "3_" # form)>;

  // Where one operand is a minimum and the other a maximum, an instruction for three goes first.
  foreach slot = [F16, F32] in let AddedComplexity = -2 in
  def V_ # NAME # _THEN_OPPOSITE_ # slot
      : Alu<stem # !substr(opposite.Opcode, 1), Nested<opposite, op>, slot, 3>, Requires<[HasMinimum]>;

  // Without the newer instructions
  defm V_ # !toupper(old_stem) : Native<of_numbers, [F16, F16X2, F32, F64], old_stem>;
  def V_ # !toupper(old_stem) # "3_F32" : Alu<old_stem # "3", Nested<of_numbers>, F32, 3>;
  def _ThroughF32 : Widen<[op], [f16], f32>, When<[], unless = [HasHalves, HasMinimum3Packed]>;
  def _WithoutNaNs : Combine<(nnan (op $a, $b)), (of_numbers $a, $b), [f32, f64]>,
    When<[], unless = [HasMinimum]>;
  def _Mended : Mended<op, of_numbers, [f16, f32], (select (i1 (setcc $a, $b, SETO)), $number, NaN)>,
                Fallback;
  def _MendedDouble : Mended<op, of_numbers, [f64], (select (i1 (setcc $a, $b, SETUO)), NaN, $number)>,
    Fallback;
  def _MendedPair : Mended<op, of_numbers, [v2f16],
                           (build_vector NumberOrNaN<0>.Choice, NumberOrNaN<1>.Choice)>,
    When<[HasPacked], unless = [HasMinimum, HasMinimum3Packed]>;

  // The sign moves to the operands, where it is free.
  def _Negated : Combine<(fneg (one_use (op $a, $b))), (opposite (fneg $a), (fneg $b))> {
    let AfterLegalizing = false;
  }
}

defm MINIMUM : Extreme<fminimum, min_of_numbers, opposite = fmaximum>;
defm MAXIMUM : Extreme<fmaximum, max_of_numbers, opposite = fminimum>;
