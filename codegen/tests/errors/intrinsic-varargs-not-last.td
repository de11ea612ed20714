// Flags: --gen-intrinsics
include "tdgen/Intrinsics.td"
def int_log : Intrinsic<[], [llvm_vararg_ty, llvm_i32_ty]>;
