// Flags: --gen-asm-matcher
include "assembler.inc"

def NUMBER : Op<(ins), "number", (descend 240)>;
def NO_DOLLAR : Op<(ins GPR:$r), "dec $r", (descend 0b111100, (operand "r", 2))>;
