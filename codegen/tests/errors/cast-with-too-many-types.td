// Flags: --gen-dag-isel --error-format short
include "machine.inc"

def : Pat<([i32, i32] (abs GPR:$a)), (NEG $a)>;
