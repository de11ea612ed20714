// Flags: --gen-dag-isel --error-format short
include "machine.inc"

def both : LoadFrag<ld> { let IsSignExtLoad = true; let IsZeroExtLoad = true; }
def : Pat<(i32 (both GPR:$p)), (NEG $p)>;
