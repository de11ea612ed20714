// Flags: --gen-asm-matcher
include "assembler.inc"

def : MachineCodeFormat;
def : MachineCodeFormat { let IsBigEndian = true; }
