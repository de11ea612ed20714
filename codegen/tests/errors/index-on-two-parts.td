// Flags: --gen-register-info
include "machine.inc"
def low : SubRegIndex<32>;
def high : SubRegIndex<32, 32>;
def D0 : Register<"d0"> { let SubRegs = [R0, R1]; let SubRegIndices = [low, low]; }
