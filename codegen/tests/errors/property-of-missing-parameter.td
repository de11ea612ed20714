// Flags: --gen-intrinsics
include "tdgen/Intrinsics.td"
def int_shift : Intrinsic<[], [llvm_i32_ty], [ImmArg<ArgIndex<1>>]>;
