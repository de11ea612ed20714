include "tdgen/Intrinsics.td"
include "tdgen/SearchableTable.td"
include "padding.td"

def int_minimum : DefaultAttrsIntrinsic<[llvm_anyfloat_ty], [LLVMMatchType<0>, LLVMMatchType<0>],
                                        [IntrNoMem, Commutative, IntrNoSync]>;
def int_minimum_exact : Intrinsic<[llvm_float_ty], [llvm_v4f32_ty]>;
def int_halt : DefaultAttrsIntrinsic<[], [], [IntrNoReturn]>;
def int_trap : Intrinsic<[llvm_void_ty]>;
def int_log_all : Intrinsic<[], [llvm_ptr_ty, llvm_vararg_ty], [], "llvm.log_all">;

def int_shapes : Intrinsic<
    [llvm_anyint_ty, LLVMExtendedType<0>],
    [llvm_anyvector_ty, LLVMTruncatedType<1>, LLVMVectorElementType<1>,
     LLVMVectorOfBitcastsToInt<1>, LLVMVectorOfAnyPointersToElt<1>, LLVMSubdivide4VectorType<1>,
     LLVMOneNthElementsVectorType<1, 3>, LLVMScalarOrSameVectorWidth<1, llvm_i1_ty>,
     LLVMScalarOrSameVectorWidth<1, LLVMMatchType<0>>]>;

class Latency<int cycles> : IntrinsicProperty { int Cycles = cycles; }
class Scope : IntrinsicProperty;
def Warp : Scope;
def Block : Scope;

let TargetPrefix = "toy" in
def int_toy_load : ClangBuiltin<"__builtin_toy_load">,
                   Intrinsic<[llvm_i32_ty], [LLVMQualPointerType<3>, llvm_i8_ty],
                             [ImmArg<ArgIndex<1>>, Range<RetIndex, -4, 4>, Latency<9>, Warp]>;

class Lowering<Intrinsic intrinsic, string opcode> { Intrinsic Intr = intrinsic; string Opcode = opcode; }
def : Lowering<int_toy_load, "LD">;
def : Lowering<int_trap, "UD">;
def Lowerings : GenericTable {
  let FilterClass = "Lowering";
  let Fields = ["Intr", "Opcode"];
  let PrimaryKey = ["Intr"];
  let PrimaryKeyName = "lowering";
}

foreach i = Padding in def int_pad # i : Intrinsic<[], [LLVMQualPointerType<i>]>;
