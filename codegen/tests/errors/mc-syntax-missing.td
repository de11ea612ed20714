// Flags: --gen-asm-matcher
include "assembler.inc"

def NOP : Op<(ins), "", (descend 0b11110000)>;
