// The classes that `--gen-intrinsics` reads. This file defines no intrinsic itself.

#ifndef TDGEN_INTRINSICS
#define TDGEN_INTRINSICS

include "tdgen/PatternOperator.td"
include "tdgen/ValueTypes.td"

// Types of results and parameters

class LLVMType<ValueType vt> { ValueType VT = vt; }

// A type that each call chooses.
class LLVMAnyType<ValueType kind> : LLVMType<kind>;

class LLVMQualPointerType<int space> : LLVMType<iPTR> { int AddrSpace = space; }

// These follow from an LLVMAnyType of the same signature. `slot` counts those from 0, results first.
class LLVMMatchType<int slot> : LLVMType<OtherVT> { int Number = slot; }
class LLVMExtendedType<int slot> : LLVMMatchType<slot>;
class LLVMTruncatedType<int slot> : LLVMMatchType<slot>;
class LLVMVectorElementType<int slot> : LLVMMatchType<slot>;
class LLVMVectorOfBitcastsToInt<int slot> : LLVMMatchType<slot>;
class LLVMVectorOfAnyPointersToElt<int slot> : LLVMMatchType<slot>;
class LLVMSubdivide2VectorType<int slot> : LLVMMatchType<slot>;
class LLVMSubdivide4VectorType<int slot> : LLVMMatchType<slot>;
class LLVMOneNthElementsVectorType<int slot, int divisor> : LLVMMatchType<slot> {
  int Divisor = divisor;
}
class LLVMScalarOrSameVectorWidth<int slot, LLVMType element> : LLVMMatchType<slot> {
  LLVMType ElTy = element;
}

// Integers, vectors and f128 go by their value types, as in `llvm_i32_ty` and `llvm_v4f32_ty`.
foreach vt = !instances<ValueType>("^(i[0-9]|v[0-9]|f128)") in
  def llvm_ # vt # _ty : LLVMType<vt>;

def llvm_half_ty : LLVMType<f16>;
def llvm_bfloat_ty : LLVMType<bf16>;
def llvm_float_ty : LLVMType<f32>;
def llvm_double_ty : LLVMType<f64>;
def llvm_token_ty : LLVMType<token>;
def llvm_metadata_ty : LLVMType<MetadataVT>;
def llvm_void_ty : LLVMType<isVoid>;
def llvm_vararg_ty : LLVMType<isVoid>;
def llvm_ptr_ty : LLVMQualPointerType<0>;

def llvm_any_ty : LLVMAnyType<Any>;
def llvm_anyint_ty : LLVMAnyType<iAny>;
def llvm_anyfloat_ty : LLVMAnyType<fAny>;
def llvm_anyvector_ty : LLVMAnyType<vAny>;
def llvm_anyptr_ty : LLVMAnyType<pAny>;

// Properties. Each def of this class, and each subclass, is a variant of the generated enum.

class IntrinsicProperty<bit applies_by_default = false> { bit IsDefault = applies_by_default; }

// With none of the first six, an intrinsic may read and write any memory. `IntrReadMem` and
// `IntrWriteMem` mean "only reads" and "only writes", so they exclude one another.
foreach name = ["NoMem", "ReadMem", "WriteMem", "ArgMemOnly", "InaccessibleMemOnly",
                "InaccessibleMemOrArgMemOnly", "HasSideEffects", "Speculatable", "Convergent",
                "NoReturn", "NoDuplicate", "NoMerge", "Cold"] in
  def Intr # name : IntrinsicProperty;
def Commutative : IntrinsicProperty;
def Throws : IntrinsicProperty;

// Every DefaultAttrsIntrinsic has these, but one with `IntrNoReturn` lacks `IntrWillReturn`.
foreach name = ["NoCallback", "NoFree", "NoSync", "WillReturn"] in
  def Intr # name : IntrinsicProperty<true>;

// The operand that a property is about, as in `ImmArg<ArgIndex<0>>` or `NoUndef<RetIndex>`.
class AttrIndex<int position> { int Value = position; }
class ArgIndex<int parameter> : AttrIndex<!add(1, parameter)>;
def RetIndex : AttrIndex<0>;

class __OperandProperty<AttrIndex operand> { int ArgNo = operand.Value; }

class ImmArg<ArgIndex operand> : IntrinsicProperty, __OperandProperty<operand>;
class Returned<ArgIndex operand> : IntrinsicProperty, __OperandProperty<operand>;
class NoCapture<ArgIndex operand> : IntrinsicProperty, __OperandProperty<operand>;
class ReadNone<ArgIndex operand> : IntrinsicProperty, __OperandProperty<operand>;
class ReadOnly<ArgIndex operand> : IntrinsicProperty, __OperandProperty<operand>;
class WriteOnly<ArgIndex operand> : IntrinsicProperty, __OperandProperty<operand>;
class NoAlias<AttrIndex operand> : IntrinsicProperty, __OperandProperty<operand>;
class NoUndef<AttrIndex operand> : IntrinsicProperty, __OperandProperty<operand>;
class NonNull<AttrIndex operand> : IntrinsicProperty, __OperandProperty<operand>;
class Align<AttrIndex operand, int bytes> : IntrinsicProperty, __OperandProperty<operand> {
  int Align = bytes;
}
class Dereferenceable<AttrIndex operand, int bytes>
  : IntrinsicProperty, __OperandProperty<operand> {
  int Bytes = bytes;
}
// From `lower` up to, but not including, `upper`.
class Range<AttrIndex operand, int lower, int upper>
  : IntrinsicProperty, __OperandProperty<operand> {
  int Lower = lower;
  int Upper = upper;
}

// Intrinsics

// `def int_toy_swap` is called `llvm.toy.swap`, unless `name` says otherwise.
class Intrinsic<list<LLVMType> ret_types, list<LLVMType> param_types = [],
                list<IntrinsicProperty> intr_properties = [], string name = "",
                list<SDNodeProperty> sd_properties = [], bit disable_default_attributes = true>
  : SDPatternOperator {
  let Properties = sd_properties;
  list<LLVMType> RetTypes = ret_types;
  list<LLVMType> ParamTypes = param_types;
  list<IntrinsicProperty> IntrProperties = intr_properties;
  bit DisableDefaultAttributes = disable_default_attributes;
  string LLVMName = name;
  // If it is "toy", the name must start with `llvm.toy.`.
  string TargetPrefix = "";
}

class DefaultAttrsIntrinsic<list<LLVMType> ret_types, list<LLVMType> param_types = [],
                            list<IntrinsicProperty> intr_properties = [], string name = "",
                            list<SDNodeProperty> sd_properties = []>
  : Intrinsic<ret_types, param_types, intr_properties, name, sd_properties,
              disable_default_attributes = false>;

// Further parents, for an intrinsic that a C builtin maps to.
class ClangBuiltin<string name> { string ClangBuiltinName = name; }
class MSBuiltin<string name> { string MSBuiltinName = name; }

#endif
