// Flags: --gen-asm-matcher
include "assembler.inc"

def SET : Op<(ins uimm4:$n), "set $n", (ascend 0b11110000, (operand "$n", 72))>;
