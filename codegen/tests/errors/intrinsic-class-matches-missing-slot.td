// Flags: --gen-intrinsics
include "tdgen/Intrinsics.td"
class Unary<LLVMType ty> : Intrinsic<[ty], [LLVMMatchType<1>]>;
def int_abs : Unary<llvm_anyint_ty>;
def int_fabs : Unary<llvm_anyfloat_ty>;
