// Flags: --gen-intrinsics
include "tdgen/Intrinsics.td"
def int_abs : Intrinsic<[llvm_anyint_ty], [LLVMMatchType<1>]>;
