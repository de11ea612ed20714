// C: instructions of 16 bits. Each `Inst` is the manual's row, and a `CompressPat` says which
// instruction of 32 bits it stands for. The parser then chooses it whenever it can.

def simm6 : SImm<6, i64>;

let IsNonZero = true in {
  def nonzero_simm6 : SImm<6, i64>;
  def nonzero_uimm6 : UImm<6, i64>;
  def frame_offset  : UImm<10, i64> { let Alignment = 4; }
  def frame_size    : SImm<10, i64> { let Alignment = 16; }
}

class Offset<int width, int alignment> : UImm<width, i64> { let Alignment = alignment; }
def word_offset         : Offset<7, 4>;
def double_offset       : Offset<8, 8>;
def stack_word_offset   : Offset<8, 4>;
def stack_double_offset : Offset<9, 8>;

let Alignment = 2 in {
  def near_branch_target : PCRelative<9>;
  def near_jump_target   : PCRelative<12>;
}

// `c.lui` extends six bits to the 20 that `lui` has. No declaration says that, so Rust does.
def upper_simm6 : CodedImm<6, 1, 0xFFFFF,
    [{ Some((field as i64) << 58 >> 58 & 0xFFFFF) }], [{ Some(value as u64 & 0x3F) }], i64> {
  let Description = "a number from 1 to 31 or from 0xfffe0 to 0xfffff";
}

class Short<dag outputs, dag inputs, string mnemonic, string operands = "">
  : Op<outputs, inputs, mnemonic, operands>, Requires<[HasC]> {
  bits<16> Inst;
  bits<5> rd;
  bits<5> rs1;
  bits<5> rs2;
  bits<12> imm;
}

// It overwrites its first operand.
class InPlace<RegisterClass registers, dag inputs, string mnemonic, string operands>
  : Short<(outs registers:$rd), !con((ins registers:$old), inputs), mnemonic, operands> {
  let Constraints = "$rd = $old";
}

// Loads and stores

class ShortLoad<string mnemonic, RegisterClass data, RegisterClass base, Operand offset>
  : Short<(outs data:$rd), (ins base:$rs1, offset:$imm), mnemonic, "$rd, ${imm}(${rs1})">;
class ShortStore<string mnemonic, RegisterClass data, RegisterClass base, Operand offset>
  : Short<(outs), (ins data:$rs2, base:$rs1, offset:$imm), mnemonic, "$rs2, ${imm}(${rs1})">;

def C_LW : ShortLoad<"c.lw", GPRC, GPRC, word_offset> {
  let Inst = { 0b010, imm{5...3}, rs1{2...0}, imm{2, 6}, rd{2...0}, 0b00 };
}
def C_SW : ShortStore<"c.sw", GPRC, GPRC, word_offset> {
  let Inst = { 0b110, imm{5...3}, rs1{2...0}, imm{2, 6}, rs2{2...0}, 0b00 };
}
def C_LWSP : ShortLoad<"c.lwsp", GPRNoZero, SP, stack_word_offset> {
  let Inst = { 0b010, imm{5}, rd, imm{4...2, 7...6}, 0b10 };
}
def C_SWSP : ShortStore<"c.swsp", GPR, SP, stack_word_offset> {
  let Inst = { 0b110, imm{5...2, 7...6}, rs2, 0b10 };
}

// The integer and the float forms of 64 bits differ in one bit.
multiclass Doubles<string prefix, bit is_integer, RegisterClass few, RegisterClass loaded,
                   RegisterClass stored> {
  def LD : ShortLoad<prefix # "ld", few, GPRC, double_offset> {
    let Inst = { 0, is_integer, 1, imm{5...3}, rs1{2...0}, imm{7...6}, rd{2...0}, 0b00 };
  }
  def SD : ShortStore<prefix # "sd", few, GPRC, double_offset> {
    let Inst = { 1, is_integer, 1, imm{5...3}, rs1{2...0}, imm{7...6}, rs2{2...0}, 0b00 };
  }
  def LDSP : ShortLoad<prefix # "ldsp", loaded, SP, stack_double_offset> {
    let Inst = { 0, is_integer, 1, imm{5}, rd, imm{4...3, 8...6}, 0b10 };
  }
  def SDSP : ShortStore<prefix # "sdsp", stored, SP, stack_double_offset> {
    let Inst = { 1, is_integer, 1, imm{5...3, 8...6}, rs2, 0b10 };
  }
}

defm C_ : Doubles<"c.", true, GPRC, GPRNoZero, GPR>;
let Predicates = [HasC, HasD] in
defm C_F : Doubles<"c.f", false, FPRC, FPR, FPR>;

// A pattern need not repeat what the short form's operands can hold.
foreach access = [LW, SW, LD, SD, FLD, FSD] in
  foreach suffix = ["", "SP"] in
    def : CompressPat<(access $data, $base, $offset),
                      (!cast<Instruction>("C_" # !cast<string>(access) # suffix) $data, $base, $offset)>;

// Jumps and branches

def C_J : Short<(outs), (ins near_jump_target:$imm), "c.j", "$imm"> {
  let Inst = { 0b101, imm{11, 4, 9...8, 10, 6, 7, 3...1, 5}, 0b01 };
}

class JumpToRegister<string mnemonic, bit links> : Short<(outs), (ins GPRNoZero:$rs1), mnemonic, "$rs1"> {
  let Inst = { 0b100, links, rs1, 0b00000, 0b10 };
}
def C_JR   : JumpToRegister<"c.jr", false>;
def C_JALR : JumpToRegister<"c.jalr", true>;

class BranchOnZero<string mnemonic, bits<3> funct3>
  : Short<(outs), (ins GPRC:$rs1, near_branch_target:$imm), mnemonic, "$rs1, $imm"> {
  let Inst = { funct3, imm{8, 4...3}, rs1{2...0}, imm{7...6, 2...1, 5}, 0b01 };
}
def C_BEQZ : BranchOnZero<"c.beqz", 0b110>;
def C_BNEZ : BranchOnZero<"c.bnez", 0b111>;

def : CompressPat<(JAL X0, $offset), (C_J $offset)>;
def : CompressPat<(JALR X0, $rs, 0), (C_JR $rs)>;
def : CompressPat<(JALR X1, $rs, 0), (C_JALR $rs)>;
def : CompressPat<(BEQ $rs, X0, $offset), (C_BEQZ $rs, $offset)>;
def : CompressPat<(BNE $rs, X0, $offset), (C_BNEZ $rs, $offset)>;

// Arithmetic with an immediate

class CIType<bits<3> funct3, bits<2> quadrant> {
  bits<5> rd;
  bits<12> imm;
  bits<16> Inst = { funct3, imm{5}, rd, imm{4...0}, quadrant };
}

class CBType<bits<2> funct2> {
  bits<5> rd;
  bits<12> imm;
  bits<16> Inst = { 0b100, imm{5}, funct2, rd{2...0}, imm{4...0}, 0b01 };
}

def C_LI    : Short<(outs GPR:$rd), (ins simm6:$imm), "c.li", "$rd, $imm">, CIType<0b010, 0b01>;
def C_LUI   : Short<(outs GPRNoSP:$rd), (ins upper_simm6:$imm), "c.lui", "$rd, $imm">, CIType<0b011, 0b01>;
def C_ADDI  : InPlace<GPRNoZero, (ins simm6:$imm), "c.addi", "$rd, $imm">, CIType<0b000, 0b01>;
def C_ADDIW : InPlace<GPRNoZero, (ins simm6:$imm), "c.addiw", "$rd, $imm">, CIType<0b001, 0b01>;
def C_SLLI  : InPlace<GPR, (ins nonzero_uimm6:$imm), "c.slli", "$rd, $imm">, CIType<0b000, 0b10>;
def C_SRLI  : InPlace<GPRC, (ins nonzero_uimm6:$imm), "c.srli", "$rd, $imm">, CBType<0b00>;
def C_SRAI  : InPlace<GPRC, (ins nonzero_uimm6:$imm), "c.srai", "$rd, $imm">, CBType<0b01>;
def C_ANDI  : InPlace<GPRC, (ins simm6:$imm), "c.andi", "$rd, $imm">, CBType<0b10>;

def C_ADDI16SP : InPlace<SP, (ins frame_size:$imm), "c.addi16sp", "$rd, $imm"> {
  let Inst = { 0b011, imm{9}, 0b00010, imm{4, 6, 8...7, 5}, 0b01 };
}
def C_ADDI4SPN : Short<(outs GPRC:$rd), (ins SP:$rs1, frame_offset:$imm), "c.addi4spn", "$rd, $rs1, $imm"> {
  let Inst = { 0b000, imm{5...4, 9...6, 2, 3}, rd{2...0}, 0b00 };
}

// Where several fit, the first is chosen. A narrower class here leaves the hints out.
def : CompressPat<(ADDI $rd, $rs, $imm), (C_ADDI4SPN $rd, $rs, $imm)>;
def : CompressPat<(ADDI $rd, $rd, nonzero_simm6:$imm), (C_ADDI $rd, $imm)>;
def : CompressPat<(ADDI GPRNoZero:$rd, X0, $imm), (C_LI $rd, $imm)>;
def : CompressPat<(ADDI $rd, $rd, $imm), (C_ADDI16SP $rd, $imm)>;
def : CompressPat<(ADDIW $rd, $rd, $imm), (C_ADDIW $rd, $imm)>;
def : CompressPat<(LUI GPRNoZero:$rd, $imm), (C_LUI $rd, $imm)>;
def : CompressPat<(SLLI GPRNoZero:$rd, $rd, $imm), (C_SLLI $rd, $imm)>;
def : CompressPat<(SRLI $rd, $rd, $imm), (C_SRLI $rd, $imm)>;
def : CompressPat<(SRAI $rd, $rd, $imm), (C_SRAI $rd, $imm)>;
def : CompressPat<(ANDI $rd, $rd, $imm), (C_ANDI $rd, $imm)>;

// Arithmetic on two registers

def C_MV : Short<(outs GPR:$rd), (ins GPRNoZero:$rs2), "c.mv", "$rd, $rs2"> {
  let Inst = { 0b1000, rd, rs2, 0b10 };
}
def C_ADD : InPlace<GPR, (ins GPRNoZero:$rs2), "c.add", "$rd, $rs2"> {
  let Inst = { 0b1001, rd, rs2, 0b10 };
}
def : CompressPat<(ADDI GPRNoZero:$rd, $rs, 0), (C_MV $rd, $rs)>;
def : CompressPat<(ADD GPRNoZero:$rd, $rd, $rs), (C_ADD $rd, $rs)>;

multiclass CAType<string mnemonic, bits<6> funct6, bits<2> funct2, Instruction long, bit commutes> {
  def "" : InPlace<GPRC, (ins GPRC:$rs2), mnemonic, "$rd, $rs2"> {
    let Inst = { funct6, rd{2...0}, funct2, rs2{2...0}, 0b01 };
  }
  defvar short = !cast<Instruction>(NAME);
  def : CompressPat<(long $rd, $rd, $rs), (short $rd, $rs)>;
  if commutes then
    def : CompressPat<(long $rd, $rs, $rd), (short $rd, $rs)> { let isCompressOnly = true; }
}

defm C_SUB  : CAType<"c.sub",  0b100011, 0b00, SUB,  false>;
defm C_XOR  : CAType<"c.xor",  0b100011, 0b01, XOR,  true>;
defm C_OR   : CAType<"c.or",   0b100011, 0b10, OR,   true>;
defm C_AND  : CAType<"c.and",  0b100011, 0b11, AND,  true>;
defm C_SUBW : CAType<"c.subw", 0b100111, 0b00, SUBW, false>;
defm C_ADDW : CAType<"c.addw", 0b100111, 0b01, ADDW, true>;

// These do the same as a short instruction, but are not what it is printed as.
let isCompressOnly = true in {
  def : CompressPat<(ADD GPRNoZero:$rd, X0, $rs), (C_MV $rd, $rs)>;
  def : CompressPat<(ADD GPRNoZero:$rd, $rs, X0), (C_MV $rd, $rs)>;
  def : CompressPat<(ADD GPRNoZero:$rd, $rs, $rd), (C_ADD $rd, $rs)>;
  def : CompressPat<(ADDIW GPRNoZero:$rd, X0, $imm), (C_LI $rd, $imm)>;
  def : CompressPat<(BEQ X0, $rs, $offset), (C_BEQZ $rs, $offset)>;
  def : CompressPat<(BNE X0, $rs, $offset), (C_BNEZ $rs, $offset)>;
}

// Without operands

def C_UNIMP  : Short<(outs), (ins), "c.unimp">  { let Inst = 0x0000; }
def C_NOP    : Short<(outs), (ins), "c.nop">    { let Inst = 0x0001; }
def C_EBREAK : Short<(outs), (ins), "c.ebreak"> { let Inst = 0x9002; }

def : CompressPat<(UNIMP), (C_UNIMP)>;
def : CompressPat<(ADDI X0, X0, 0), (C_NOP)>;
def : CompressPat<(EBREAK), (C_EBREAK)>;

// Hints: encodings that change nothing, and that a processor may give a meaning.

let rd = 0 in
def C_NOP_HINT : Short<(outs), (ins nonzero_simm6:$imm), "c.nop", "$imm">, CIType<0b000, 0b01>;

let imm = 0 in {
  def C_SLLI64 : InPlace<GPR, (ins), "c.slli64", "$rd">, CIType<0b000, 0b10>;
  def C_SRLI64 : InPlace<GPRC, (ins), "c.srli64", "$rd">, CBType<0b00>;
  def C_SRAI64 : InPlace<GPRC, (ins), "c.srai64", "$rd">, CBType<0b01>;
}

// Later editions of the manual write those as shifts by 0.
def : Spelling<"c.slli", "$rd, 0", (C_SLLI64 $rd)>;
def : Spelling<"c.srli", "$rd, 0", (C_SRLI64 $rd)>;
def : Spelling<"c.srai", "$rd, 0", (C_SRAI64 $rd)>;
