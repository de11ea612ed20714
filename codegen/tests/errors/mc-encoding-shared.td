// Flags: --gen-asm-matcher
include "assembler.inc"

def NOP : Bare<0xF0>;
def HALT : Bare<0xF0>;
// These have all the fixed bits of another and more, or cannot be there together.
def INC0 : Bare<0x04>;
def Fast : SubtargetFeature<"fast">;
def WITH : Bare<0xF1>, Requires<[FeaturePredicate<(all_of Fast)>]>;
def WITHOUT : Bare<0xF1>, Requires<[FeaturePredicate<(all_of (not Fast))>]>;
