// Flags: --gen-register-info
include "machine.inc"
def low : SubRegIndex<16>;
def SP : Register<"sp"> { let SubRegs = [SP]; let SubRegIndices = [low]; }
