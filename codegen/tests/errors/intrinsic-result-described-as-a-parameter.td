// Flags: --gen-intrinsics
include "tdgen/Intrinsics.td"
class ArgProperty;
class ArgInfo<AttrIndex at> : IntrinsicProperty { int ArgNo = at.Value; list<ArgProperty> Properties = []; }
def int_shift : Intrinsic<[llvm_i8_ty], [], [ArgInfo<RetIndex>]>;
