// Flags: --gen-asm-matcher
include "assembler.inc"

def : MachineCodeFormat { let HexPrefix = "0"; }
