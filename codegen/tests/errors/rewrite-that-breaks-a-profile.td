// Flags: --gen-legalizer
include "tdgen/Legalizer.td"
def : Combine<(fneg f64:$a), (fpround (f32 (fpround $a)))>;
