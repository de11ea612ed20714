// Flags: --gen-register-info
include "machine.inc"
def Untyped : RegisterClass<"M", [], 32, (add R0)>;
