// Flags: --gen-asm-matcher
include "assembler.inc"

def DEC : EncodedInst<(outs), (ins GPR:$reg), "dec $reg"> {
  bits<2> rag;
  bits<8> Inst = { 0b111100, rag };
}
def NOP : Op<(ins), "nop", (descend 0b1110, (operand "$spare", 4))>;
