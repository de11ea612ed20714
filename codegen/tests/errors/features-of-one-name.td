// Flags: --gen-instr-info
include "machine.inc"
def Fast : SubtargetFeature<"fast">;
def Wide : SubtargetFeature<"fast">;
