// Flags: --gen-legalizer
include "tdgen/Legalizer.td"
def : Legal<[fpextend], [f64]>, From<[f32]>;
def : Scalarize<[fpextend], []>, Fallback;
def : Widen<[fpextend], [f64], f32>, From<[f16]>, Fallback;
