// Flags: --gen-legalizer
include "tdgen/Legalizer.td"
def : Combine<(fneg $a), (fadd (f32 (fpextend $a)), (f64 (fpextend $a)))>;
