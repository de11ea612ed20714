// Flags: --gen-intrinsics
include "tdgen/Intrinsics.td"
let TargetPrefix = "toy" in def int_toy_swap : Intrinsic<[]>;
def int_toy_halt : Intrinsic<[]>;
