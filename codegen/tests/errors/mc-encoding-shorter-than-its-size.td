// Flags: --gen-asm-matcher
include "assembler.inc"

def NOP : Bare<0xF0> { let Size = 2; }
