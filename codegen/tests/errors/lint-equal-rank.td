// Flags: --lint
include "machine.inc"
def odd : ImmLeaf<i32, [{ imm & 1 == 1 }]>;
def small : ImmLeaf<i32, [{ imm < 9 }]>;
multiclass Adds<ImmLeaf leaf> { def : Pat<(add GPR:$a, leaf:$b), (ADD $a, $b)>; }
defm Odd : Adds<odd>;
def : Pat<(add GPR:$a, small:$b), (ADD $b, $a)>;
// These cannot both match, and these differ in rank.
def : Pat<(sub GPR:$a, 1), (NEG $a)>;
def : Pat<(sub GPR:$a, 2), (ADD $a, $a)>;
def : Pat<(sub GPR:$a, GPR:$b), (ADD $a, $b)>;
