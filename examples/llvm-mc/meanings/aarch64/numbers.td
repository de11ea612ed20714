// Immediates, shifts, extensions and labels.

// These say no more than the field and the other hooks do.
def : OperandMeaning<["get*OpValue*", "getImm8OptLsl", "printImm", "printSImm<*", "DecodeVecShiftL*",
                      "DecodeMemExtend", "printUImm12Offset<*", "printImmScale<*"]>;

def : OperandMeaning<["DecodeSImm<*", "simm7s*"]> { let IsSigned = true; }
foreach n = [2, 3, 4, 8, 16, 32] in
  def : OperandMeaning<["printImmScale<" # n # ">", "printUImm12Offset<" # n # ">",
                        "printMatrixIndex<" # n # ">"]> { let Scale = n; }
def : OperandMeaning<["tbz_imm32_63"]> { let Bias = 32; }
def : OperandMeaning<["sve_incdec_imm"]> { let Bias = 1; }

// A shift to the right, and the place of a binary point, count down from a width.
class Down<list<string> hooks, int from> : OperandMeaning<hooks> {
  let Scale = -1;
  let Bias = from;
}
foreach n = [8, 16, 32, 64] in
  def : Down<["DecodeVecShiftR" # n # "Imm", "DecodeVecShiftR" # !mul(n, 2) # "ImmNarrow"], n>;
def : Down<["DecodeFixedPointScaleImm*"], 64>;

def : OperandMeaning<["printImmHex"]> {
  let IsHex = true;
  let Names = [NamedValue<"#0", 0>];
}

def : OperandMeaning<["printComplexRotationOp<90, 0>"]> { let Scale = 90; }
def : OperandMeaning<["printComplexRotationOp<180, 90>"]> { let Scale = 180; let Bias = 90; }

// Labels

class Label<list<string> hooks, int scale> : OperandMeaning<hooks> {
  let IsPCRelative = true;
  let IsSigned = true;
  let Scale = scale;
}
def : Label<["adrlabel"], 1>;
def : Label<["adrplabel"], 4096> { let PCAlignment = 4096; }
def : Label<["am_b_target", "am_bl_target", "am_brc*", "am_ldrlit", "am_tbrcond"], 4>;
def : Label<["am_pauth_pcrel"], -4> { let IsSigned = false; }

def : OperandMeaning<["movw_symbol_*", "anonymous_*_movimm"]> { let IsLeftOut = true; }

// Indexes

def : OperandMeaning<["printMatrixIndex*", "printVectorIndex", "printImmRangeScale<*", "sys_cr_op"]> {
  let HasNoPrefix = true;
}
def : Written<["printVectorIndex"], "[$value]">;
def : Written<["sys_cr_op"], "c$value">;
foreach n = [2, 4] in
  def : OperandMeaning<["printImmRangeScale<" # n # ",*"]> {
    let Scale = n;
    let Names = !foreach(first, !range(0, 16, n), NamedValue<first # ":" # !add(first, n, -1), first>);
  }

// These have no field, since they can be only one number.
class Constant<list<string> hooks, int value> : OperandMeaning<hooks> {
  let Min = value;
  let Max = value;
}
def : Constant<["sme_elm_idx0_0", "uimm0s*range", "VectorIndex0*"], 0>;
def : Constant<["VectorIndex1*"], 1>;

// Conditions

defvar conditions = ["eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc",
                     "hi", "ls", "ge", "lt", "gt", "le", "al", "nv"];
def : OneOf<["ccode"], InTurn<conditions>.Values>;
def : OneOf<["inv_ccode"], !foreach(n, !range(14), NamedValue<conditions[!xor(n, 1)], n>)>;

// Shifts. The type is in bits 7 and 6, above the amount.

def Unshifted : NamedValue<"", 0>;

class Shifts<int types, int width> {
  defvar names = ["lsl", "lsr", "asr", "ror"];
  defvar all = !filter(it, !range(1, !mul(types, 64)), !lt(!and(it, 63), width));
  list<NamedValue> Values =
    [Unshifted] # !foreach(it, all, NamedValue<", " # names[!srl(it, 6)] # " #" # !and(it, 63), it>);
}
foreach width = [32, 64] in {
  def : OneOf<["arith_shift" # width], Shifts<3, width>.Values>;
  def : OneOf<["logical_shift" # width], Shifts<4, width>.Values>;
  def : OneOf<["movimm" # width # "_shift"], Shifts<1, width>.Values>;
}
def : OneOf<["lsl_imm3_shift_operand"], Shifts<1, 8>.Values>;
def : OneOf<["logical_vec_*shift"], Shifts<1, 32>.Values> { let Scale = 8; }
def : OneOf<["move_vec_shift"], InTurn<[", msl #8", ", msl #16"]>.Values>;

def : Written<["printShiftedRegister", "printExtendedRegister"], "$0$1">;

def : Written<["printAddSubImm"], "$0$1"> {
  let PartBits = [[0, 11], [12, 13]];
  let PartNames = ["imm", "shift"];
}
def : OneOf<["shift"], [Unshifted, NamedValue<", lsl #12", 1>]>;

// Extensions. The type is in bits 5 to 3, above a shift of up to 4.

def : Printed<["printArithExtend"], [{ print_extension(value, instruction, out) }]> {
  let ValidWhen = [{ value & 7 <= 4 }];
}
// Its two low bits of the type are fixed in the encoding.
def : OperandMeaning<["arith_extendlsl64"]> { let Bias = 0b011000; }

foreach log = 0...4 in foreach index = ["w", "x"] in
  def : Written<["printMemExtend<'" # index # "'," # !shl(8, log) # ">"], "$0$1"> {
    let PartBits = [[1, 1], [0, 0]];
    let PartNames = ["extend_" # index, "shift_" # log];
  }
def : OneOf<["extend_w"], InTurn<["uxtw", "sxtw"]>.Values>;
def : OneOf<["extend_x"], InTurn<["lsl", "sxtx"]>.Values>;
foreach log = 0...4 in def : OneOf<["shift_" # log], [Unshifted, NamedValue<" #" # log, 1>]>;

// Patterns of bits. The operand is the field, and the text has what that stands for.

foreach width = [8, 16, 32, 64] in {
  def : Printed<["printLogicalImm<int" # width # "_t>"],
                "print_hex(bit_mask(value).unwrap_or(0) & ones(" # width # "), out)"> {
    let ValidWhen = "repeats(value, " # width # ")";
  }
  def : Printed<["printSVELogicalImm<int" # width # "_t>"], "print_sve_mask(value, " # width # ", out)"> {
    let ValidWhen = "repeats(value, " # width # ") && !is_duplicable(value)";
  }
  foreach sign = ["int", "uint"] in
    def : Printed<["printImm8OptLsl<" # sign # width # "_t>"],
                  "print_shifted_byte(value, " # !if(!eq(sign, "int"), "true", "false") # ", out)">;
}
def : OperandMeaning<["DecodeImm8OptLsl<*"]>;
def : OperandMeaning<["DecodeImm8OptLsl<8>"]> { let Max = 255; }

def : Printed<["printSIMDType10Operand"], [{ print_byte_mask(value, out) }]>;
def : Printed<["printFPImmOperand"], [{ write!(out, "#{:.8}", small_float(value)) }]>;
def : OneOf<["sve_fpimm_half_one"], InTurn<["#0.5", "#1.0"]>.Values>;
def : OneOf<["sve_fpimm_half_two"], InTurn<["#0.5", "#2.0"]>.Values>;
def : OneOf<["sve_fpimm_zero_one"], InTurn<["#0.0", "#1.0"]>.Values>;

def : Printed<["MatrixTileList"], [{ print_tiles(value, out) }]>;
