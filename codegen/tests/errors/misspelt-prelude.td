// Flags: --gen-intrinsics
include "tdgen/Intrinsic.td"
