// Flags: --gen-instr-info
include "machine.inc"
def IsFast : Predicate<"features.contains(Feature::Fast">;
