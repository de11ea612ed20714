// Flags: --gen-callingconv
include "convention.inc"

def CSR : CalleeSavedRegs<(add R0, i32)>;
