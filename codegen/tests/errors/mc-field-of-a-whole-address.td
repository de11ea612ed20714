// Flags: --gen-asm-matcher
include "assembler.inc"

def LOAD : Op<(ins indexed:$at), "load $at", (descend 0b11, (operand "$at", 6))>;
