// A back end as LLVM would have it, whose operands name C++. An instruction is a byte for its opcode,
// and then one for `$n`, or for `$a` in the low half and `$b` in the high half.

include "headers.td"

def FeatureBig : SubtargetFeature<"big">;
def FeatureAll : SubtargetFeature<"all">;
def BigMode : HwMode<"+big">;
def HasAll : Predicate<FeatureBig> { let AssemblerCondDag = ?; }
def AllMode : HwMode<"+all"> { let Predicates = [HasAll]; }

foreach n = 0...7 in def R # n : Register<"r" # n, n>;
def SP : Register<"sp", 7>;
def GPR : RegisterClass<(sequence "R%u", 0, 7)>;
def High : RegisterClass<(add R4, R6)>;
def Mixed : RegisterClass<(add R5, R1, R3)>;
def WithStack : RegisterClass<(add R0, SP, R7)>;

class Op<bits<8> opcode, dag inputs, string text = ""> : Instruction<inputs, !tolower(NAME) # "\t" # text> {
  bits<16> Inst;
  let Inst{7...0} = opcode;
}
class One<bits<8> opcode, DAGOperand operand> : Op<opcode, (ins operand:$n), "$n"> {
  bits<8> n;
  let Inst{15...8} = n;
}
class Two<bits<8> opcode, DAGOperand first = GPR, DAGOperand second = GPR>
    : Op<opcode, (ins first:$a, second:$b), "$a, $b"> {
  bits<4> a;
  bits<4> b;
  let Inst{15...8} = { b, a };
}
class Half<bits<8> opcode, dag inputs, string text = "$a"> : Op<opcode, inputs, text> {
  bits<4> a;
  let Inst{11...8} = a;
}

// No hooks
def plain : Operand;
def MOV : Two<0x00>;
def LIT : One<0x01, plain>;

// Numbers
def signed : Operand<"decodeSigned<8, 0>"> { let ParserMatchClass = AsmOperandClass<"Signed">; }
def doubled : Operand<"decodeSigned<8, 1>">;
def tripled : Operand<"decodeSigned<8, 1>">;
def count : Operand<"decodeCount"> { let EncoderMethod = "encodeCount"; }
def page : Operand { let PrintMethod = "printPage"; }
def power : Operand<"decodePower">;
def system : Operand { let PrintMethod = "printSystem"; }
def symbol : Operand;
def ADD : One<0x10, signed>;
def ADD2 : One<0x11, doubled>;
def ADD3 : One<0x12, tripled>;
def REP : One<0x13, count>;
def PAGE : One<0x14, page>;
def POW : One<0x15, power>;
def SYS : One<0x16, system>;

// Registers
def high : RegisterOperand<High, "decodeHigh">;
def mixed : RegisterOperand<Mixed, "decodeMixed">;
def vector : RegisterOperand<GPR> { let PrintMethod = "printVector"; }
def lane : RegisterOperand<GPR, "decodeLane">;
def base : RegisterOperand<GPR> { let PrintMethod = "printBase"; }
def address : Operand<"decodeAddress"> { let MIOperandInfo = (ops GPR, plain); }
def HI : One<0x20, high>;
def MIX : One<0x21, mixed>;
def VEC : One<0x22, vector>;
def LANE : One<0x23, lane>;
def PUSH : One<0x24, WithStack>;
def SWAP : One<0x25, base>;
def LOAD : One<0x26, address>;
def WIDEN : Half<0x27, (ins GPR:$from), "$a, $from"> {
  let OutOperandList = (outs vector:$a);
  let Constraints = "$a = $from";
}

// Instructions
def PAIR : Two<0x30> { let DecoderMethod = "decodePair"; let AsmMatchConverter = "convertPair"; }
def ONES : Half<0x31, (ins GPR:$a)> { let PostEncoderMethod = "setOnes"; }
def TWICE : Half<0x32, (ins GPR:$a, GPR:$b), "$a, $b">;
def SEVEN : Half<0x33, (ins GPR:$a, plain:$b), "$a, $b">;
def FLUSH : One<0x34, plain>;
def HINT : One<0x35, plain>;

// In Rust
let EncoderMethod = "encodeOdd", PrintMethod = "printOdd", ParserMatchClass = AsmOperandClass<"Odd"> in {
  def odd : Operand<"decodeOdd">;
  def odd_register : RegisterOperand<GPR, "decodeOdd">;
}
def ODD : One<0x40, odd>;
def ODDR : One<0x41, odd_register>;
def SUM : Half<0x42, (ins GPR:$a)> { let DecoderMethod = "checkSum"; let PostEncoderMethod = "finishSum"; }

// Nothing is ever said of this hook, and its instruction is a special case of another.
def secret : Operand<"decodeSecret">;
def ANY : One<0x50, plain>;
def SECRET : Half<0x50, (ins secret:$a)> { let Inst{15...12} = 0xF; }

// Only C++ says which of these is meant.
def USUAL : One<0x51, plain>;
def VENDOR : One<0x51, plain> { let DecoderNamespace = "Vendor"; let Predicates = [Predicate<FeatureBig>]; }

// Each has a fixed bit that the other lacks.
def UPPER : Half<0x52, (ins plain:$a)> { let Inst{15...12} = 0xF; }
def LOWER : Op<0x52, (ins plain:$n), "$n"> { bits<7> n; let Inst{15...8} = { n, 1 }; }

class Encoding<bits<8> opcode> : InstructionEncoding { bits<8> n; bits<16> Inst = { n, opcode }; }
def MODAL : Instruction<(ins plain:$n), "modal\t$n"> {
  EncodingByHwMode EncodingInfos = EncodingByHwMode<[DefaultMode, BigMode], [Encoding<0x60>, Encoding<0x61>]>;
}

def : InstAlias<"clear $a", (MOV GPR:$a, R0)>;
def : InstAlias<"jump $n", (LIT symbol:$n)>;
// LLVM prints none of these: one is wordier than its instruction, and two fit the same instructions.
def : InstAlias<"lit of one", (LIT 1)>;
def : InstAlias<"two", (LIT 2)>;
def : InstAlias<"deux", (LIT 2)>;
