// Flags: --gen-callingconv
include "convention.inc"

def CC : CallingConv<[CCIf<"State->isOdd()", CCAssignToReg<[R0]>>]>;
