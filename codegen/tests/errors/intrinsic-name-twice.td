// Flags: --gen-intrinsics
include "tdgen/Intrinsics.td"
def int_toy_swap : Intrinsic<[]>;
def int_exchange : Intrinsic<[], [], [], "llvm.toy.swap">;
