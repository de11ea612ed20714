// Flags: --gen-legalizer
include "tdgen/Legalizer.td"
def Fast : Predicate<"true">;
def : Legal<[fadd, fmul], [f16, f32]>, When<[Fast]>;
def : Widen<[fmul], [f16], f32>;
