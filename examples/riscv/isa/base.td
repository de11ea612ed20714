// RV64I, the base integer instructions.

class RegReg<string mnemonic, bits<7> funct7, bits<3> funct3, bits<7> opcode = OP>
  : Op<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2), mnemonic, "$rd, $rs1, $rs2">,
    RType<funct7, funct3, opcode>;

// `add a0, a1, 3` is taken for `addi`, and likewise for the others.
multiclass RegImm<string mnemonic, string register_mnemonic, bits<3> funct3,
                  bits<7> opcode = OP_IMM> {
  def "" : Op<(outs GPR:$rd), (ins GPR:$rs1, simm12:$imm), mnemonic, "$rd, $rs1, $imm">,
           IType<funct3, opcode>;
  def : MnemonicAlias<register_mnemonic, mnemonic>;
}

def ADD  : RegReg<"add",  0b0000000, 0b000>;
def SUB  : RegReg<"sub",  0b0100000, 0b000>;
def SLL  : RegReg<"sll",  0b0000000, 0b001>;
def SLT  : RegReg<"slt",  0b0000000, 0b010>;
def SLTU : RegReg<"sltu", 0b0000000, 0b011>;
def XOR  : RegReg<"xor",  0b0000000, 0b100>;
def SRL  : RegReg<"srl",  0b0000000, 0b101>;
def SRA  : RegReg<"sra",  0b0100000, 0b101>;
def OR   : RegReg<"or",   0b0000000, 0b110>;
def AND  : RegReg<"and",  0b0000000, 0b111>;

def ADDW : RegReg<"addw", 0b0000000, 0b000, OP_32>;
def SUBW : RegReg<"subw", 0b0100000, 0b000, OP_32>;
def SLLW : RegReg<"sllw", 0b0000000, 0b001, OP_32>;
def SRLW : RegReg<"srlw", 0b0000000, 0b101, OP_32>;
def SRAW : RegReg<"sraw", 0b0100000, 0b101, OP_32>;

defm ADDI  : RegImm<"addi",  "add",  0b000>;
defm SLTI  : RegImm<"slti",  "slt",  0b010>;
defm SLTIU : RegImm<"sltiu", "sltu", 0b011>;
defm XORI  : RegImm<"xori",  "xor",  0b100>;
defm ORI   : RegImm<"ori",   "or",   0b110>;
defm ANDI  : RegImm<"andi",  "and",  0b111>;
defm ADDIW : RegImm<"addiw", "addw", 0b000, OP_IMM_32>;

// A shift keeps its amount in the low bits of the immediate. The forms on words take five of the six.
class Shift<string mnemonic, Operand amount, bits<6> funct6, bits<3> funct3, bits<7> opcode>
  : Op<(outs GPR:$rd), (ins GPR:$rs1, amount:$shamt), mnemonic, "$rd, $rs1, $shamt">,
    IType<funct3, opcode> {
  bits<6> shamt;
  let imm = { funct6, shamt };
}

multiclass Shifts<string stem, bits<6> funct6, bits<3> funct3> {
  def I  : Shift<stem # "i",  uimm6, funct6, funct3, OP_IMM>;
  def IW : Shift<stem # "iw", uimm5, funct6, funct3, OP_IMM_32>;
  def : MnemonicAlias<stem, stem # "i">;
  def : MnemonicAlias<stem # "w", stem # "iw">;
}

defm SLL : Shifts<"sll", 0b000000, 0b001>;
defm SRL : Shifts<"srl", 0b000000, 0b101>;
defm SRA : Shifts<"sra", 0b010000, 0b101>;

def LUI   : Op<(outs GPR:$rd), (ins uimm20:$imm), "lui",   "$rd, $imm">, UType<0b0110111>;
def AUIPC : Op<(outs GPR:$rd), (ins uimm20:$imm), "auipc", "$rd, $imm">, UType<0b0010111>;

// Loads and stores. An offset of 0 can be left out.

multiclass Load<string mnemonic, bits<3> funct3, RegisterClass data = GPR, bits<7> opcode = LOAD> {
  def "" : Op<(outs data:$rd), (ins GPR:$rs1, simm12:$imm), mnemonic, "$rd, ${imm}(${rs1})">,
           IType<funct3, opcode>;
  def : Spelling<mnemonic, "$rd, (${rs1})", (!cast<Instruction>(NAME) $rd, $rs1, 0)>;
}

multiclass Store<string mnemonic, bits<3> funct3, RegisterClass data = GPR, bits<7> opcode = STORE> {
  def "" : Op<(outs), (ins data:$rs2, GPR:$rs1, simm12:$imm), mnemonic, "$rs2, ${imm}(${rs1})">,
           SType<funct3, opcode>;
  def : Spelling<mnemonic, "$rs2, (${rs1})", (!cast<Instruction>(NAME) $rs2, $rs1, 0)>;
}

defm LB  : Load<"lb",  0b000>;
defm LH  : Load<"lh",  0b001>;
defm LW  : Load<"lw",  0b010>;
defm LD  : Load<"ld",  0b011>;
defm LBU : Load<"lbu", 0b100>;
defm LHU : Load<"lhu", 0b101>;
defm LWU : Load<"lwu", 0b110>;

defm SB : Store<"sb", 0b000>;
defm SH : Store<"sh", 0b001>;
defm SW : Store<"sw", 0b010>;
defm SD : Store<"sd", 0b011>;

// Jumps and branches

def JAL  : Op<(outs GPR:$rd), (ins jump_target:$offset), "jal", "$rd, $offset">, JType<0b1101111>;
def JALR : Op<(outs GPR:$rd), (ins GPR:$rs1, simm12:$imm), "jalr", "$rd, ${imm}(${rs1})">,
           IType<0b000, 0b1100111>;

class Branch<string mnemonic, bits<3> funct3>
  : Op<(outs), (ins GPR:$rs1, GPR:$rs2, branch_target:$offset), mnemonic, "$rs1, $rs2, $offset">,
    BType<funct3>;

def BEQ  : Branch<"beq",  0b000>;
def BNE  : Branch<"bne",  0b001>;
def BLT  : Branch<"blt",  0b100>;
def BGE  : Branch<"bge",  0b101>;
def BLTU : Branch<"bltu", 0b110>;
def BGEU : Branch<"bgeu", 0b111>;

// Fences

def FENCE : Op<(outs), (ins Accesses:$before, Accesses:$after), "fence", "$before, $after"> {
  bits<4> before;
  bits<4> after;
  bits<32> Inst = { 0b0000, before, after, 0b00000, 0b000, 0b00000, MISC_MEM };
}
def FENCE_TSO : Bare<"fence.tso", 0x8330000F>;
def FENCE_I   : Bare<"fence.i",   0x0000100F>, Requires<[HasZifencei]>;

// The manual's pseudo-instructions that stand for one instruction. The first that fits is printed.

def : Alias<"nop",    "",          (ADDI X0, X0, 0)>;
def : Alias<"li",     "$rd, $imm", (ADDI $rd, X0, $imm)>;
def : Alias<"mv",     "$rd, $rs",  (ADDI $rd, $rs, 0)>;
def : Alias<"not",    "$rd, $rs",  (XORI $rd, $rs, -1)>;
def : Alias<"neg",    "$rd, $rs",  (SUB $rd, X0, $rs)>;
def : Alias<"negw",   "$rd, $rs",  (SUBW $rd, X0, $rs)>;
def : Alias<"sext.w", "$rd, $rs",  (ADDIW $rd, $rs, 0)>;
def : Alias<"zext.b", "$rd, $rs",  (ANDI $rd, $rs, 255)>;
def : Alias<"seqz",   "$rd, $rs",  (SLTIU $rd, $rs, 1)>;
def : Alias<"snez",   "$rd, $rs",  (SLTU $rd, X0, $rs)>;
def : Alias<"sltz",   "$rd, $rs",  (SLT $rd, $rs, X0)>;
def : Alias<"sgtz",   "$rd, $rs",  (SLT $rd, X0, $rs)>;
def : Alias<"fence",  "",          (FENCE 0b1111, 0b1111)>;

def : Alias<"beqz", "$rs, $offset", (BEQ $rs, X0, $offset)>;
def : Alias<"bnez", "$rs, $offset", (BNE $rs, X0, $offset)>;
def : Alias<"blez", "$rs, $offset", (BGE X0, $rs, $offset)>;
def : Alias<"bgez", "$rs, $offset", (BGE $rs, X0, $offset)>;
def : Alias<"bltz", "$rs, $offset", (BLT $rs, X0, $offset)>;
def : Alias<"bgtz", "$rs, $offset", (BLT X0, $rs, $offset)>;

def : Spelling<"bgt",  "$a, $b, $offset", (BLT $b, $a, $offset)>;
def : Spelling<"ble",  "$a, $b, $offset", (BGE $b, $a, $offset)>;
def : Spelling<"bgtu", "$a, $b, $offset", (BLTU $b, $a, $offset)>;
def : Spelling<"bleu", "$a, $b, $offset", (BGEU $b, $a, $offset)>;
def : Spelling<"sgt",  "$rd, $a, $b",     (SLT $rd, $b, $a)>;
def : Spelling<"sgtu", "$rd, $a, $b",     (SLTU $rd, $b, $a)>;

def : Alias<"j",    "$offset",       (JAL X0, $offset)>;
def : Alias<"jal",  "$offset",       (JAL X1, $offset)>;
def : Alias<"ret",  "",              (JALR X0, X1, 0)>;
def : Alias<"jr",   "$rs",           (JALR X0, $rs, 0)>;
def : Alias<"jalr", "$rs",           (JALR X1, $rs, 0)>;
def : Alias<"jalr", "$rd, $rs",      (JALR $rd, $rs, 0)>;
def : Alias<"jr",   "${imm}(${rs})", (JALR X0, $rs, $imm)>;
def : Alias<"jalr", "${imm}(${rs})", (JALR X1, $rs, $imm)>;
def : Spelling<"jalr", "$rd, $rs, $imm", (JALR $rd, $rs, $imm)>;
def : Spelling<"jalr", "$rd, (${rs})",   (JALR $rd, $rs, 0)>;
