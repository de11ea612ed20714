// Flags: --gen-dag-isel
include "machine.inc"
def negated : ImmXForm<[{ 0 - }]>;
def : Pat<(sub GPR:$a, imm:$b), (ADD $a, (negated $b))>;
