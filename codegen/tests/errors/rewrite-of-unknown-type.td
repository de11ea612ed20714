// Flags: --gen-legalizer
include "tdgen/Legalizer.td"
def : Expand<fneg, [f32], [Rewrite<(fneg $a), [(bitconvert (xor (bitconvert $a), 0x80000000))]>]>;
