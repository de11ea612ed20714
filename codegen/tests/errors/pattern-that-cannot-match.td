// Flags: --gen-dag-isel
include "machine.inc"
def : Pat<(add 1, GPR:$a), (NEG $a)>;
def : Pat<(shl GPR:$a, (i8 300)), (NEG $a)>;
def : Pat<(abs GPR:$a), (add $a, $a)>;
