// Flags: --gen-dag-isel
include "machine.inc"
def : Pat<(add GPR:$first, GPR:$second), (ADD $frist, $second)>;
def : Pat<(sub GPR:$a, GPR:$b), (NEG $b)>;
def NOT : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "not", [(set GPR:$d, (not GPR:$a))]>;
def ABS : Inst<(outs GPR:$dest), (ins GPR:$a), "abs", [(set GPR:$dst, (abs GPR:$a))]>;
