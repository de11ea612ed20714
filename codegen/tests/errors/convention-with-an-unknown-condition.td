// Flags: --gen-callingconv
include "convention.inc"

def CC : CallingConv<[CCPredicateAction<CCAssignToReg<[R0]>>]>;
