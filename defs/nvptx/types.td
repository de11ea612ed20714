// PTX's registers and types, and the shapes that its instructions come in.

// PTX has as many registers as a function asks for, so each class has just one, for its prefix.
class Registers<string kind, list<ValueType> types, Register prefix, list<string> letters>
  : RegisterClass<"ptx", types, 8, (add prefix)> {
  string Kind = kind;
  string Prefix = prefix.AsmName;
  // What the constraints of inline assembly call it.
  list<string> Letters = letters;
}

foreach prefix = ["p", "rs", "r", "rd"] in def !toupper(prefix) : Register<"%" # prefix>;

def Truths : Registers<"pred", [i1], P, ["b"]>;
def Shorts : Registers<"b16", [i16, f16, bf16], RS, ["h", "c"]>;
def Words  : Registers<"b32", [i32, f32, v2f16, v2bf16], R, ["r", "f"]>;
def Longs  : Registers<"b64", [i64, f64], RD, ["l", "d"]>;

// An operand that may also be a constant.
class OrConstant<Registers registers> : RegisterOperand<registers, "register_or_constant">;
foreach registers = [Truths, Shorts, Words, Longs] in
  def registers # OrConstant : OrConstant<registers>;

// An instruction that can flush denormals comes in two forms, and the function's mode picks one.
class Flushing<string suffix, list<Predicate> predicates> {
  string Suffix = suffix;
  list<Predicate> Predicates = predicates;
}
defvar FloatModes = [Flushing<"", [KeepsFloats]>, Flushing<".ftz", [FlushesFloats]>];
defvar HalfModes = [Flushing<"", [KeepsHalves]>, Flushing<".ftz", [FlushesHalves]>];
defvar NeverFlushes = [Flushing<"", []>];

class Type<ValueType vt, Registers registers, list<Flushing> modes = NeverFlushes> {
  string Name = !tolower(NAME);
  ValueType VT = vt;
  Registers Out = registers;
  // Instructions on halves take no constants.
  DAGOperand In = !if(!and(vt.isFP, !eq(vt.Size, !mul(vt.nElem, 16))), !cast<DAGOperand>(registers),
                      !cast<DAGOperand>(registers # "OrConstant"));
  list<Flushing> Modes = modes;
  LLVMType InIntrinsic = !cond(!eq(vt, f32) : llvm_float_ty, !eq(vt, f64) : llvm_double_ty, true : LLVMType<vt>);
}

def PRED : Type<i1, Truths>;
foreach kind = ["B", "S", "U"] in {
  def kind # 16 : Type<i16, Shorts>;
  def kind # 32 : Type<i32, Words>;
  def kind # 64 : Type<i64, Longs>;
}
def F16    : Type<f16, Shorts, HalfModes>;
def F16X2  : Type<v2f16, Words, HalfModes>;
def BF16   : Type<bf16, Shorts>;
def BF16X2 : Type<v2bf16, Words>;
def F32    : Type<f32, Words, FloatModes>;
def F64    : Type<f64, Longs>;

// Some types, and what a processor needs to have an instruction on them.
class On<list<Type> types, list<Predicate> predicates = []> {
  list<Type> Types = types;
  list<ValueType> VTs = !foreach(type, types, type.VT);
  list<Predicate> Predicates = predicates;
}
defvar Bits = On<[B16, B32, B64]>;
defvar Signed = On<[S16, S32, S64]>;
defvar Unsigned = On<[U16, U32, U64]>;
defvar Floats = On<[F32, F64]>;
class Halves<Predicate predicate> : On<[F16, F16X2], [predicate]>;
class Bfloats<Predicate predicate> : On<[BF16, BF16X2], [predicate]>;

defvar SourceNames = ["a", "b", "c"];

// `$d = op($a, $b, ...)`, with an operand for each of `sources`.
class Simple<string mnemonic, SDPatternOperator op, Type result, list<Type> sources> : Instruction {
  defvar names = !foreach(index, !range(sources), SourceNames[index]);
  let OutOperandList = (outs result.Out:$d);
  let InOperandList = !dag(ins, !foreach(source, sources, source.In), names);
  let AsmString = mnemonic # " $d, $" # !interleave(names, ", $") # ";";
  let Pattern = [(set result.VT:$d, !dag(op, !foreach(source, sources, source.VT), names))];
}

// A mnemonic as the name of a def: `add.rn.f16` is `ADD_RN_F16`.
class Named<string mnemonic> { string Name = !toupper(!subst(".", "_", mnemonic)); }

// An instruction in each of its `modes`. A `%` in `mnemonic` marks the place of `.ftz`.
multiclass Forms<string mnemonic, SDPatternOperator op, Type result, list<Type> sources,
                 list<Flushing> modes, list<Predicate> predicates> {
  foreach mode = modes in {
    defvar text = !subst("%", mode.Suffix, mnemonic);
    def Named<text>.Name : Simple<text, op, result, sources>, Requires<predicates # mode.Predicates>;
  }
}
