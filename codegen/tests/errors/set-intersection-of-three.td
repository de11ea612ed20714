// Flags: --gen-register-info
include "machine.inc"
def First : RegisterClass<"M", [i32], 32, (and GPR, FPR, R0)>;
