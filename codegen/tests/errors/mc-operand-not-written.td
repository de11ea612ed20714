// Flags: --gen-asm-matcher
include "assembler.inc"

def DEC : Op<(ins GPR:$r), "dec", (descend 0b111100, (operand "$r", 2))>;
