// Flags: --gen-dag-isel --error-format short
include "machine.inc"

include "tdgen/Pseudos.td"

def low : SubRegIndex<32>;
def high : SubRegIndex<32, 32>;
def third : SubRegIndex<32, 64>;
def D0 : Register<"d0"> { let SubRegs = [R0, R1]; let SubRegIndices = [low, high]; }
def Pair : RegisterClass<"M", [i64], 64, (add D0)>;

def : Pat<(i64 (zext GPR:$a)), (REG_SEQUENCE Pair, $a, low, $a, third)>;
def : Pat<(i64 (sext GPR:$a)), (REG_SEQUENCE Pair, $a, low, $a, low)>;
