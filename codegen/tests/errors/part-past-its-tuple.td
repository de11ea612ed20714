// Flags: --gen-register-info
include "machine.inc"
def low : SubRegIndex<32>;
def high : SubRegIndex<32, 64>;
def Pairs : RegisterTuples<[low, high], [(add R0), (add R1)]>;
def Pair : RegisterClass<"M", [i64], 64, (add Pairs)>;
