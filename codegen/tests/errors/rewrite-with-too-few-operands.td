// Flags: --gen-legalizer
include "tdgen/Legalizer.td"
def : Combine<(fma $a, $b), (fmul $a, $b)>;
