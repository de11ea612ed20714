// What the hooks of LLVM's LoongArch back end mean.

include "LoongArch.td"
include "tdgen/Meanings.td"

def : MachineCodeFormat {
  let RegisterNames = RegAliasName;
  let RegisterPrefix = "$";
  let CommentString = "#";
}

// These say no more than the field and the decoder do.
def : OperandMeaning<["decodeUImmOperand<12>", "getImmOpValue*", "UImm*", "SImm*"]>;

def : OperandMeaning<["decodeSImmOperand<*"]> { let IsSigned = true; }
foreach shift = 1...3 in
  def : OperandMeaning<["decodeSImmOperand<*," # shift # ">"]> { let Scale = !shl(1, shift); }
def : OperandMeaning<["decodeUImmOperand<2, 1>"]> { let Bias = 1; }

def : OperandMeaning<["simm16_lsl2_br", "simm21_lsl2", "simm26_b", "simm26_symbol"]> {
  let IsPCRelative = true;
}

// An atomic access has no offset, but one of 0 can be written.
def : OperandMeaning<["GPRMemAtomic"]> { let ParsedAsmString = "$value, 0"; }

// An assembler refuses these, though they have an encoding.
class UnparsedIf<list<string> names, code condition> : InstructionMeaning<names> {
  let UnparsedWhen = condition;
}
def : UnparsedIf<["AM*"], [{ rd != Register::R0 && (rd == rj || rd == rk) }]>;
def : UnparsedIf<["BSTR*_W"], [{ msbw < lsbw }]>;
def : UnparsedIf<["BSTR*_D"], [{ msbd < lsbd }]>;
