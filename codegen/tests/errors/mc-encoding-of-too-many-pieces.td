// Flags: --gen-asm-matcher
include "assembler.inc"

defvar many = !dag(ascend, !listsplat((ascend), 600), ?);
def NOP : Op<(ins), "nop", (ascend 0b11110000, many)>;
