// Flags: --gen-register-info
include "machine.inc"
def Many : RegisterClass<"M", [i32], 32, (sequence "R%u", 0, 2)>;
