// What the hooks of LLVM's RISC-V back end mean.

include "RISCV.td"
include "tdgen/Meanings.td"

def : MachineCodeFormat {
  let RegisterNames = ABIRegAltName;
  let CommentString = "#";
  // A vendor's extension, or one that reuses reserved encodings, goes before the standard's.
  let DecoderNamespaces = ["X*", "Zicfiss", "", "RV32Only", "ZcOverlap", "Zfinx", "Zdinx*"];
}

// Numbers

// These say no more than the field and the decoder do.
def : OperandMeaning<["decodeUImmOperand<*", "getImmOpValue*", "UImm*", "SImm*", "BareSImm*",
                      "RnumArg", "DecodeGPRRegisterClass", "GPRAsFPR*", "GPRF64AsFPR", "GPRPair*"]>;

def : OperandMeaning<["decodeSImm*"]> { let IsSigned = true; }
def : OperandMeaning<["decode*NonZeroOperand*"]> { let IsNonZero = true; }
def : OperandMeaning<["decodeUImmPlus1Operand*"]> { let Bias = 1; }
def : OperandMeaning<["printBranchOperand"]> { let IsPCRelative = true; }
foreach shift = 1...3 in
  def : OperandMeaning<["decodeSImmOperandAndLslN<*," # shift # ">"]> { let Scale = !shl(1, shift); }
foreach least = [4, 6, 32] in
  def : OperandMeaning<["decodeUImm*OperandGE<*," # least # ">"]> { let Min = least; }

def : OperandMeaning<["decodeUImmLog2XLen*"]> {
  let ValidWhen = [{ value < 32 || features.contains(Feature::Feature64Bit) }];
}

def : OperandMeaning<["c_lui_imm"]> {
  let Min = 1;
  let Max = 0xFFFFF;
  let DecoderCode = [{ Some((field as i64) << 58 >> 58 & 0xFFFFF) }];
  let EncoderCode = [{ Some(value as u64 & 0x3F) }];
  let Description = "a number from 1 to 31 or from 0xfffe0 to 0xfffff";
}

def : OperandMeaning<["uimm5slist"]> {
  let Min = 0;
  let Max = 31;
  let DecoderCode = [{ [0, 1, 2, 4, 8, 16, 15, 31].get(field as usize).copied() }];
  let EncoderCode = [{ [0, 1, 2, 4, 8, 16, 15, 31].iter().position(|&it| it == value).map(|at| at as u64) }];
  let Description = "0, 1, 2, 4, 8, 15, 16 or 31";
}

class Constant<string name, int value> : OperandMeaning<[name]> {
  let Min = value;
  let Max = value;
}
def : Constant<"immzero", 0>;
def : Constant<"immthree", 3>;
def : Constant<"immfour", 4>;

def : OperandMeaning<["hack_bare_symbol_qc_e_li"]> { let IsLeftOut = true; }

// Names

class OneOf<list<string> hooks, list<NamedValue> names> : OperandMeaning<hooks> {
  let Names = names;
  let TakesOnlyNames = true;
}

// The names of the values from `first` on.
class InTurn<list<string> names, int first = 0> {
  list<NamedValue> Values = !foreach(n, !range(names), NamedValue<names[n], !add(first, n)>);
}

defvar rounding_modes = InTurn<[", rne", ", rtz", ", rdn", ", rup", ", rmm"]>.Values;
def Dyn : NamedValue<"", 7> { let IsAlias = true; }
def Rne : NamedValue<"", 0>;
def : OneOf<["frmarg"], [Dyn, NamedValue<", dyn", 7>] # rounding_modes>;
def : OneOf<["frmarglegacy"], [Rne, NamedValue<", dyn", 7>] # rounding_modes>;
def : OneOf<["rtzarg"], [NamedValue<", rtz", 1>]>;

def : OneOf<["fencearg"], InTurn<["0", "w", "r", "rw", "o", "ow", "or", "orw",
                                  "i", "iw", "ir", "irw", "io", "iow", "ior", "iorw"]>.Values>;

def : OneOf<["loadfpimm"], InTurn<[
  "-1.0", "min", "1.52587890625e-05", "3.0517578125e-05", "0.00390625", "0.0078125", "0.0625",
  "0.125", "0.25", "0.3125", "0.375", "0.4375", "0.5", "0.625", "0.75", "0.875", "1.0", "1.25",
  "1.5", "1.75", "2.0", "2.5", "3.0", "4.0", "8.0", "16.0", "128.0", "256.0", "32768.0", "65536.0",
  "inf", "nan"]>.Values>;

class Csr<SysReg register>
  : NamedValue<register.Name, register.Encoding>, NeedsFeaturesIn<register.FeaturesRequired> {
  let Predicates = !if(register.isRV32Only, [IsRV32], []);
}
defvar csrs = !instances<SysReg>();
defvar printed_csrs = !filter(it, csrs, !not(!or(it.isAltName, it.isDeprecatedName)));
def : OperandMeaning<["csr_sysreg"]> {
  let Names = !foreach(it, printed_csrs # !listremove(csrs, printed_csrs), Csr<it>);
}

// RVE has only the first 16 integer registers.
def : OperandMeaning<["GPR", "GPRNo*", "GPRMem*", "GPRPair*", "GPRF*", "SR07", "FPR*INX", "FPR64IN32X"]> {
  let ValidWhen = [{ value.encoding() < 16 || !features.contains(Feature::FeatureStdExtE) }];
}

// Memory

def : OperandMeaning<["GPRMemZeroOffset"]> {
  let AsmString = "(${value})";
  let ParsedAsmString = "0(${value})";
}
def : OperandMeaning<["CVrr"]> { let AsmString = "$1($0)"; }

// Vectors

def Masked : NamedValue<", v0.t", 0>;
def Unmasked : NamedValue<"", 1>;
def : OneOf<["VMaskOp"], [Masked, Unmasked]> { let IsNumber = true; }
def : OperandMeaning<["VMaskCarryInOp"]>;

// From the top: the policies for masked and for tail elements, the element's width, and the grouping.
class VectorType<int type> {
  defvar groupings = ["m1", "m2", "m4", "m8", "", "mf8", "mf4", "mf2"];
  defvar grouping = groupings[!and(type, 7)];
  defvar width = !shl(8, !and(!srl(type, 3), 7));
  list<NamedValue> Values = !if(!or(!empty(grouping), !gt(width, 64)), [], [
    NamedValue<"e" # width # ", " # grouping # !if(!and(type, 64), ", ta", ", tu")
               # !if(!and(type, 128), ", ma", ", mu"), type>]);
}
def : OperandMeaning<["VTypeIOp*"]> {
  let Names = !listflatten(!foreach(type, !range(256), VectorType<type>.Values));
}

// Zcmp

def : OneOf<["reglist", "reglist_s0"],
            InTurn<["{ra}", "{ra, s0}"] # !foreach(last, [1, 2, 3, 4, 5, 6, 7, 8, 9, 11],
                                                   "{ra, s0-s" # last # "}"), 4>.Values>;
def : OperandMeaning<["reglist*"]> {
  let ValidWhen = [{ value <= 6 || !features.contains(Feature::FeatureStdExtE) }];
}
def : OperandMeaning<["reglist_s0"]> { let Min = 5; }

// The field counts what is needed beyond the room for the registers, but the text has the sum.
class StackAdjustment<string name, int sign> : OperandMeaning<[name]> {
  let PrintCode = "out.number(" # sign # " * (value + saved_bytes(features, instruction)))";
  let ParserCode = "let (number, length) = leading_number(text)?;\n"
                   # "Some((number.checked_mul(" # sign # ")?.checked_sub(saved_bytes(features, instruction))?, length))";
  let Description = "the room for the registers, and 0, 16, 32 or 48 bytes more";
}
def : StackAdjustment<"stackadj", 1>;
def : StackAdjustment<"negstackadj", -1>;

// Instructions

def : InstructionMeaning<["decodeRVCInstr*", "decodeCSSPushPopchk", "decodeXTHeadMemPair"]>;
def : InstructionMeaning<["NDS_VF*CVT_*BF16*"]> { let FixedOperands = (ins 1:$vm); }

// An assembler refuses these, though they have an encoding.
class UnparsedIf<list<string> names, code condition> : InstructionMeaning<names> {
  let UnparsedWhen = condition;
}
def : UnparsedIf<["CM_MVSA01", "QC_CM_MVSA01"], [{ rs1 == rs2 }]>;
def : UnparsedIf<["TH_LDD", "TH_LWD", "TH_LWUD"], [{ rd == rs2 || rd == rs1 || rs2 == rs1 }]>;
def : UnparsedIf<["AES64KS1I"], [{ rnum > 10 }]>;

// The description says which sources a vector's destination must not be: a bit each for `vs2`, `vs1` and the mask.
foreach sources = 1...7 in
  def : UnparsedIf<!foreach(it, !filter(i, !instances<RVInst>(), !eq(i.RVVConstraint.Value, sources)),
                            !cast<string>(it)),
                   "overwrites_a_source(instruction, " # sources # ")">;
