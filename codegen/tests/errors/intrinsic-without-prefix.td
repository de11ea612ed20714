// Flags: --gen-intrinsics
include "tdgen/Intrinsics.td"
multiclass Pair { def _lo : Intrinsic<[]>; }
defm swap : Pair;
