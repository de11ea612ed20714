// Flags: --gen-dag-isel --error-format short
include "machine.inc"

def Low : RegisterClass<"M", [i32], 32, (add R0)>;
def odd : PatFrag<(ops node:$a), (i32 node:$a), "true">;

def : Pat<(add GPR:$a, Low:$a), (NEG $a)>;
def : Pat<(sub (odd:$b GPR:$a), GPR:$a), (ADD $a, $b)>;
def : Pat<(mul (i32 GPR:$a):$b, GPR:$a), (ADD $a, $b)>;
