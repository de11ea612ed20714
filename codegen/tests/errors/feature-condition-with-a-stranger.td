// Flags: --gen-instr-info
include "machine.inc"
def Odd : FeaturePredicate<(all_of R0)>;
