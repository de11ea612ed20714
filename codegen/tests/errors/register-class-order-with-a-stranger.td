// Flags: --gen-register-info
include "machine.inc"
def First : RegisterClass<"M", [i32], 32, (add R0)> { list<dag> AltOrders = [(add R1)]; }
