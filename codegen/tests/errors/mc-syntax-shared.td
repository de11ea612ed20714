// Flags: --gen-asm-matcher
include "assembler.inc"

def INC2 : Op<(ins GPR:$x), "INC  $x", (descend 0b111100, (operand "$x", 2))>;
def : InstAlias<"addi $r, $n", (ADDI $r, $n)>;
def : InstAlias<"clear $r", (ADDI $r, 0)>;
def : InstAlias<"clear $r", (ADDI $r, 1)>;
