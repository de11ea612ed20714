// Flags: --gen-intrinsics
include "tdgen/Intrinsics.td"
def any_word : LLVMAnyType<i32>;
def int_abs : Intrinsic<[any_word]>;
