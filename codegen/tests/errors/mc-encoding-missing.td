// Flags: --gen-asm-matcher
include "assembler.inc"

def NOP : EncodedInst<(outs), (ins), "nop">;
