// Flags: --gen-intrinsics
include "tdgen/Intrinsics.td"
def int_blend : Intrinsic<[llvm_anyint_ty]>;
def int_blend_low : Intrinsic<[llvm_anyint_ty]>;
def int_blend_low_v4i16 : Intrinsic<[llvm_float_ty]>;
