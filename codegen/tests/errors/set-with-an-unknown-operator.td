// Flags: --gen-register-info
include "machine.inc"
def Both : RegisterClass<"M", [i32], 32, (or GPR, FPR)>;
