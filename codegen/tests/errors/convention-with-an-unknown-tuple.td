// Flags: --gen-callingconv
include "convention.inc"

def CC : CallingConv<[CCAssignToRegTuple<["R0_R1"]>]>;
