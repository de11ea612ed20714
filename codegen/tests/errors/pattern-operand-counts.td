// Flags: --gen-dag-isel
include "machine.inc"
def : Pat<(abs GPR:$a), (ADD $a)>;
def : Pat<(add GPR:$a), (NEG $a)>;
def : Pat<(not GPR:$a, GPR:$b), (ADD $a, $b)>;
