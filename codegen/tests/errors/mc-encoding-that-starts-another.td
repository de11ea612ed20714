// Flags: --gen-asm-matcher
include "assembler.inc"

def LONG : Op<(ins GPR:$r), "long $r", (ascend (operand "$r", 2), 0b000001, 0b00000000)>;
