// Flags: --print-patterns
include "machine.inc"
def : Pat<(f32 (fneg FPR:$a)), (NEG $a)>;
