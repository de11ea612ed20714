// Flags: --gen-register-info
include "machine.inc"
def low : SubRegIndex<32>;
def high : SubRegIndex<32, 32>;
def Narrow : HwMode<[]>;
def Long : ValueTypeByHwMode<[DefaultMode, Narrow], [i64, i32]>;
def D0 : Register<"d0"> { let SubRegs = [R0, R1]; let SubRegIndices = [low, high]; }
def Pair : RegisterClass<"M", [Long], 64, (add D0)>;
