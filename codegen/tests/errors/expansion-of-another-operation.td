// Flags: --gen-legalizer
include "tdgen/Legalizer.td"
def : Expand<fsub, [f32], [Rewrite<(fadd $a, $b), [(fadd $b, $a)]>]>;
