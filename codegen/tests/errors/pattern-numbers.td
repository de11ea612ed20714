// Flags: --gen-dag-isel --error-format short
include "machine.inc"

def LI : Inst<(outs GPR:$d), (ins i32imm:$a), "">;
def : Pat<(urem GPR:$a, 0x100000001), (NEG $a)>;
def : Pat<(sdiv GPR:$a, -2147483649), (NEG $a)>;
def : Pat<(i32 (undef)), (LI 0x100000000)>;

// These fit, and a mask is cut to its type.
def : Pat<(udiv GPR:$a, 0xFFFFFFFF), (NEG $a)>;
def : Pat<(srem GPR:$a, -2147483648), (NEG $a)>;
def : Pat<(and GPR:$a, 0xFFFFFFFFFF00), (NEG $a)>;
