// Flags: --gen-asm-matcher
include "assembler.inc"

def : MachineCodeFormat { let SwappedWordSize = 2; }
