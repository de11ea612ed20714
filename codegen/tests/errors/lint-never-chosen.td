// Flags: --lint
include "machine.inc"
let AddedComplexity = 20 in def : Pat<(xor GPR:$a, GPR:$b), (ADD $a, $b)>;
def : Pat<(not GPR:$a), (NEG $a)>;
