// The base formats. Each `Inst` is the manual's figure, from bit 31 down. A field that is left unset,
// such as `rd`, holds the operand of that name.

defvar LOAD      = 0b0000011;
defvar LOAD_FP   = 0b0000111;
defvar MISC_MEM  = 0b0001111;
defvar OP_IMM    = 0b0010011;
defvar OP_IMM_32 = 0b0011011;
defvar STORE     = 0b0100011;
defvar STORE_FP  = 0b0100111;
defvar AMO       = 0b0101111;
defvar OP        = 0b0110011;
defvar OP_32     = 0b0111011;
defvar OP_FP     = 0b1010011;
defvar BRANCH    = 0b1100011;
defvar SYSTEM    = 0b1110011;

class RType<bits<7> funct7, bits<3> funct3, bits<7> opcode> {
  bits<5> rd;
  bits<5> rs1;
  bits<5> rs2;
  bits<32> Inst = { funct7, rs2, rs1, funct3, rd, opcode };
}

class IType<bits<3> funct3, bits<7> opcode> {
  bits<5> rd;
  bits<5> rs1;
  bits<12> imm;
  bits<32> Inst = { imm, rs1, funct3, rd, opcode };
}

class SType<bits<3> funct3, bits<7> opcode> {
  bits<5> rs1;
  bits<5> rs2;
  bits<12> imm;
  bits<32> Inst = { imm{11...5}, rs2, rs1, funct3, imm{4...0}, opcode };
}

class BType<bits<3> funct3> {
  bits<5> rs1;
  bits<5> rs2;
  bits<13> offset;
  bits<32> Inst = { offset{12, 10...5}, rs2, rs1, funct3, offset{4...1, 11}, BRANCH };
}

class UType<bits<7> opcode> {
  bits<5> rd;
  bits<20> imm;
  bits<32> Inst = { imm, rd, opcode };
}

class JType<bits<7> opcode> {
  bits<5> rd;
  bits<21> offset;
  bits<32> Inst = { offset{20, 10...1, 11, 19...12}, rd, opcode };
}

// An instruction is one of those formats, and its operands and syntax.
class Op<dag outputs, dag inputs, string mnemonic, string operands = "">
  : EncodedInst<outputs, inputs, mnemonic # "\t" # operands>;

// One without operands is just its bits.
class Bare<string mnemonic, bits<32> word> : Op<(outs), (ins), mnemonic> { bits<32> Inst = word; }

class Alias<string mnemonic, string operands, dag result, int priority = 1>
  : InstAlias<mnemonic # "\t" # operands, result, priority>;
// One that is parsed, but never printed.
class Spelling<string mnemonic, string operands, dag result> : Alias<mnemonic, operands, result, 0>;
