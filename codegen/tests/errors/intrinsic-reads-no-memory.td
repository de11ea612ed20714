// Flags: --gen-intrinsics
include "tdgen/Intrinsics.td"
def int_peek : Intrinsic<[], [], [IntrNoMem, IntrReadMem]>;
