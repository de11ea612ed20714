// Flags: --gen-callingconv
include "convention.inc"

def CC : CallingConv<[CCAssignToStack<4, 3>]>;
