// Flags: --gen-asm-matcher
include "assembler.inc"

def pair : Operand<i32> { let MIOperandInfo = (ops GPR:$a, GPR:$b); }
def SWAP : Op<(ins pair:$p), "swap $p", (descend 0b1111, (operand "$a", 2), (operand "$b", 2))>;
