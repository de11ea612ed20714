// Flags: --gen-intrinsics
include "tdgen/Intrinsics.td"
let TargetPrefix = "toy" in def int_swap : Intrinsic<[]>;
