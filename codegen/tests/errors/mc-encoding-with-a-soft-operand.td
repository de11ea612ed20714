// Flags: --gen-asm-matcher
include "assembler.inc"

def DEC : Op<(ins GPR:$r), "dec $r", (descend 0b111100, (operand "$r", 2))> { bits<8> SoftFail = 1; }
