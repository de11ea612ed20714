// Flags: --gen-asm-matcher
include "assembler.inc"

def DEC : Op<(ins GPR:$r), "dec $r", (descend 0b1111000, (operand "$r", 1))>;
def SET : Op<(ins uimm4:$n), "set $n", (descend 0b111000, (slice "$n", 2, 1))>;
def TRAP : Op<(ins i32imm:$n), "trap $n", (descend 0b1100, (operand "$n", 4))>;
