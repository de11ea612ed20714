// Flags: --gen-asm-matcher
include "assembler.inc"

def : CompressPat<(INC $r), (ADDI $r, 1)>;
def : CompressPat<(ADDI $r, $n), (INC $r)>;
def : CompressPat<(ADDI R0, $n), (INC $n)>;
