// Traps, the privileged instructions, and Zicsr.

def ECALL  : Bare<"ecall",  0x00000073>;
def EBREAK : Bare<"ebreak", 0x00100073>;
def SRET   : Bare<"sret",   0x10200073>;
def MRET   : Bare<"mret",   0x30200073>;
def DRET   : Bare<"dret",   0x7B200073>;
def WFI    : Bare<"wfi",    0x10500073>;
// A write to the read-only `cycle`, which always traps. It has more fixed bits than CSRRW, and so wins.
def UNIMP  : Bare<"unimp",  0xC0001073>;

let rd = 0 in
def SFENCE_VMA : Op<(outs), (ins GPR:$rs1, GPR:$rs2), "sfence.vma", "$rs1, $rs2">,
  RType<0b0001001, 0b000, SYSTEM>;
def : Alias<"sfence.vma", "",    (SFENCE_VMA X0, X0)>;
def : Alias<"sfence.vma", "$rs", (SFENCE_VMA $rs, X0)>;

class CsrAccess<string mnemonic, bits<3> funct3, DAGOperand source_type>
  : Op<(outs GPR:$rd), (ins csr:$number, source_type:$source), mnemonic, "$rd, $number, $source">,
    Requires<[HasZicsr]> {
  bits<5> rd;
  bits<5> source;
  bits<12> number;
  bits<32> Inst = { number, source, funct3, rd, SYSTEM };
}

// `csrw` is `csrrw` without a result, and so on.
multiclass CsrAccesses<string letter, bits<2> funct2> {
  def "" : CsrAccess<"csrr" # letter, { 0, funct2 }, GPR>;
  def I  : CsrAccess<"csrr" # letter # "i", { 1, funct2 }, uimm5>;
  def : Alias<"csr" # letter, "$csr, $rs", (!cast<Instruction>(NAME) X0, $csr, $rs)>;
  def : Alias<"csr" # letter # "i", "$csr, $imm", (!cast<Instruction>(NAME # "I") X0, $csr, $imm)>;
  def : MnemonicAlias<"csr" # letter, "csr" # letter # "i">;
  def : MnemonicAlias<"csrr" # letter, "csrr" # letter # "i">;
}

defm CSRRW : CsrAccesses<"w", 0b01>;
defm CSRRS : CsrAccesses<"s", 0b10>;
defm CSRRC : CsrAccesses<"c", 0b11>;

// A higher priority goes before those above.
def : Alias<"csrr",      "$rd, $csr", (CSRRS $rd, $csr, X0), 2>;
def : Alias<"rdcycle",   "$rd",       (CSRRS $rd, 0xC00, X0), 3>;
def : Alias<"rdtime",    "$rd",       (CSRRS $rd, 0xC01, X0), 3>;
def : Alias<"rdinstret", "$rd",       (CSRRS $rd, 0xC02, X0), 3>;
