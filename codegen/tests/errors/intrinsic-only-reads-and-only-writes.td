// Flags: --gen-intrinsics
include "tdgen/Intrinsics.td"
class Update<LLVMType ty> : Intrinsic<[ty], [], [IntrReadMem, IntrWriteMem]>;
def int_byte : Update<llvm_i8_ty>;
def int_word : Update<llvm_i32_ty>;
