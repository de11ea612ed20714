// Flags: --gen-intrinsics
include "tdgen/Intrinsics.td"
let TargetPrefix = "toy" in def int_toy_swap : Intrinsic<[]>, ClangBuiltin<"swap">;
def int_swap : Intrinsic<[]>, ClangBuiltin<"swap">;
def int_exchange : Intrinsic<[]>, ClangBuiltin<"swap">;
