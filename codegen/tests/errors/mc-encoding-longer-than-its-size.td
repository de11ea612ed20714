// Flags: --gen-asm-matcher
include "assembler.inc"

def NOP : EncodedInst<(outs), (ins), "nop"> { bits<16> Inst = 0x1F0; let Size = 1; }
