// The classes that `--gen-callingconv` reads: where arguments and results go, and which registers a
// callee keeps. Sizes and alignments are in bytes.

#ifndef TDGEN_CALLING_CONV
#define TDGEN_CALLING_CONV

include "tdgen/Target.td"

class CCAction;

// Each value goes through the actions in order, until one gives it a location.
class CallingConv<list<CCAction> actions> {
  list<CCAction> Actions = actions;
  // It means nothing here, where every convention can be called.
  bit Entry = false;
  // Whether a method of `Hooks` with the name of the def comes before the actions.
  bit Custom = false;
}

let Custom = true in class CustomCallingConv : CallingConv<[]>;

// `saved` is a set of registers, which can name other defs of this class.
class CalleeSavedRegs<dag saved> {
  dag SaveList = saved;
  // Those that survive a call without being saved.
  dag OtherPreserved = ?;
}

// Conditions. Each takes its action only if it holds.

class CCPredicateAction<CCAction action> : CCAction { CCAction SubAction = action; }

// This looks at the type that earlier actions have given the value.
class CCIfType<list<ValueType> types, CCAction action> : CCPredicateAction<action> {
  list<ValueType> VTs = types;
}

// `condition` gives a `bool`. It sees the `value`, the `state`, and `self`, which has the `Hooks`.
class CCIf<code condition, CCAction action> : CCPredicateAction<action>, HoldsRust {
  string Predicate = condition;
}

// Makes `trait` a supertrait of the generated `Hooks`, so that conditions can call its methods.
class CallingConvBound<string trait> : HoldsRust { string Trait = trait; }

// `id` is a word such as "Fast". It becomes a variant of `ConventionId`.
class CCIfCC<string id, CCAction action> : CCPredicateAction<action> { string Id = id; }

class CCIfPtrAddrSpace<int space, CCAction action> : CCPredicateAction<action> {
  int AddressSpace = space;
}

class __CCIfFlag<string flag, CCAction action, bit is_set = true> : CCPredicateAction<action> {
  string Flag = flag;
  bit IsSet = is_set;
}

// These ask about the function.
class CCIfVarArg<CCAction action> : __CCIfFlag<"VarArg", action>;
class CCIfNotVarArg<CCAction action> : __CCIfFlag<"VarArg", action, false>;

// These ask about a field of the `Argument`.
class CCIfPtr<CCAction action> : __CCIfFlag<"Pointer", action>;
class CCIfByVal<CCAction action> : __CCIfFlag<"ByVal", action>;
class CCIfInReg<CCAction action> : __CCIfFlag<"InReg", action>;
class CCIfSRet<CCAction action> : __CCIfFlag<"SRet", action>;
class CCIfNest<CCAction action> : __CCIfFlag<"Nest", action>;
class CCIfSplit<CCAction action> : __CCIfFlag<"Split", action>;
class CCIfConsecutiveRegs<CCAction action> : __CCIfFlag<"InConsecutiveRegs", action>;
class CCIfPreallocated<CCAction action> : __CCIfFlag<"Preallocated", action>;
class CCIfSwiftSelf<CCAction action> : __CCIfFlag<"SwiftSelf", action>;
class CCIfSwiftAsync<CCAction action> : __CCIfFlag<"SwiftAsync", action>;
class CCIfSwiftError<CCAction action> : __CCIfFlag<"SwiftError", action>;
class CCIfCFGuardTarget<CCAction action> : __CCIfFlag<"CFGuardTarget", action>;

// Changes of type. The value then goes on to the next action.

class __CCConvert<ValueType type> : CCAction { ValueType DestTy = type; }

class CCPromoteToType<ValueType type> : __CCConvert<type>;
class CCPromoteToUpperBitsInType<ValueType type> : __CCConvert<type>;
class CCBitConvertToType<ValueType type> : __CCConvert<type>;
class CCTruncToType<ValueType type> : __CCConvert<type>;
// The value stays in memory, and an address of this type stands in for it.
class CCPassIndirect<ValueType type> : __CCConvert<type>;

// Locations.

// The first register that overlaps none that is taken. If there is none, the value goes on.
class CCAssignToReg<list<Register> registers> : CCAction { list<Register> RegList = registers; }

// The same by name, as in "R0_R1", since a tuple is no def.
class CCAssignToRegTuple<list<string> names> : CCAction { list<string> RegList = names; }

// With the register, the shadow at the same position is taken.
class CCAssignToRegWithShadow<list<Register> registers, list<Register> shadows> : CCAction {
  list<Register> RegList = registers;
  list<Register> ShadowRegList = shadows;
}

// A size or an alignment of 0 stands for that of the type.
class __CCSlot<int size, int alignment> {
  int Size = size;
  int Align = alignment;
}

// With the register, a slot is taken.
class CCAssignToRegAndStack<list<Register> registers, int size, int alignment>
  : CCAssignToReg<registers>, __CCSlot<size, alignment>;

class CCAssignToStack<int size, int alignment> : CCAction, __CCSlot<size, alignment>;

// With the slot, all the shadows are taken.
class CCAssignToStackWithShadow<int size, int alignment, list<Register> shadows>
  : CCAction, __CCSlot<size, alignment> {
  list<Register> ShadowRegList = shadows;
}

// A slot for the copy that the argument stands for, of at least this size and alignment.
class CCPassByVal<int size, int alignment> : CCAction, __CCSlot<size, alignment>;

// If `convention` finds no location, the value goes on with the type that it had.
class CCDelegateTo<CallingConv convention> : CCAction { CallingConv CC = convention; }

// Leaves the value to the method of `Hooks` with this name.
class CCCustom<string method> : CCAction { string FuncName = method; }

#endif
