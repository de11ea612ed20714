// Flags: --gen-callingconv
include "convention.inc"

def CC : CallingConv<[CCAssignToRegWithShadow<[R0, R1], [R1]>]>;
