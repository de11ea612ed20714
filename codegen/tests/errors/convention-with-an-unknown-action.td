// Flags: --gen-callingconv
include "convention.inc"

def Spill : CCAction;
def CC : CallingConv<[Spill]>;
