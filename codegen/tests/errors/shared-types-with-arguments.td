// Flags: --gen-legalizer
include "tdgen/Legalizer.td"
def : SharedLegalizerTypes<"crate::other<u8>::legalizer">;
