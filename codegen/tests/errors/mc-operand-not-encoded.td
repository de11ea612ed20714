// Flags: --gen-asm-matcher
include "assembler.inc"

def DEC : Op<(ins GPR:$r), "dec $r", (descend 0b11110000)>;
