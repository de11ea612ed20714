// Flags: --gen-asm-matcher
include "assembler.inc"

def : MachineCodeFormat { let AddressWidth = 0; }
