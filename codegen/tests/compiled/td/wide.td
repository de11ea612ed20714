// Instructions of up to 128 bits, in the PDP-11's order: the high 16-bit word first, and within each
// word the low byte.

include "tdgen/Assembler.td"

def : MachineCodeFormat { let IsBigEndian = true; let SwappedWordSize = 2; }

foreach n = 0...15 in def W # n : Register<"w" # n> { let HWEncoding = n; }
def GPR : RegisterClass<"Wide", [i64], 64, (sequence "W%u", 0, 15)>;

def uimm8    : UImm<8>;
def simm64   : SImm<64, i64>;
def uimm64   : UImm<64, i64>;
def aligned  : UImm<64, i64> { let Alignment = 16; let IsHex = true; }
def distance : PCRelative<48>;
def address  : AbsoluteAddress<64>;

class Op<dag inputs, string asm> : EncodedInst<(outs GPR:$d), inputs, asm> { bits<4> d; }

class Move<string mnemonic, bits<8> opcode, Operand number> : Op<(ins number:$n), mnemonic # " $d, $n"> {
  bits<64> n;
  bits<80> Inst = { opcode, 0b0000, d, n };
}
def MOVS : Move<"movs", 0x10, simm64>;
def MOVU : Move<"movu", 0x11, uimm64>;
def MOVA : Move<"mova", 0x12, aligned> { let Inst{3...0} = 0; }

def FAR : Op<(ins GPR:$a, distance:$to, address:$table), "far $d, $a, $to, $table"> {
  bits<4> a;
  bits<48> to;
  bits<64> table;
  bits<128> Inst = { 0b00100000, d, a, to, table };
}

// Each operand is there twice, and one copy is in reverse.
def DUP : Op<(ins uimm8:$n), "dup $d, $n"> {
  bits<8> n;
  bits<32> Inst = { 0b00110000, d, d, n, n{0...7} };
}

// `Inst` is longer than the instruction.
def CLR : Op<(ins), "clr $d"> {
  bits<128> Inst = 0x4000;
  let Inst{3...0} = d;
  let Size = 2;
}

// Its text is longer than the printer's buffer.
def LONG : EncodedInst<(outs), (ins simm64:$n), "a.mnemonic.of.many.letters $n, $n, $n, $n, $n and a tail"> {
  bits<64> n;
  bits<80> Inst = { 0b0101000000000000, n };
}
