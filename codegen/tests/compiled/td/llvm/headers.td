// Stands in for LLVM's headers. It has just the classes and fields by which tdgen knows them, and
// those that an assembler reads.

class ValueType<int size, int number> {
  string Namespace = "Types";
  string LLVMName = NAME;
  int Size = size;
  int Value = number;
  bit isInteger = !gt(size, 0);
  bit isFP = 0; bit isVector = 0; bit isScalable = 0; bit isOverloaded = 0;
}
def OtherVT : ValueType<0, 1>;
def i32 : ValueType<32, 2>;
def iPTR : ValueType<0, 3>;

foreach name = ["add", "sequence", "outs", "ins", "ops", "all_of"] in def name;

class SubtargetFeature<string name> { string Name = name; string Desc = ""; list<SubtargetFeature> Implies = []; }
class Processor;
class Predicate<SubtargetFeature feature> { string CondString = "is C++"; dag AssemblerCondDag = (all_of feature); }
class HwMode<string features> { string Features = features; list<Predicate> Predicates = []; }
def DefaultMode : HwMode<"">;

class SubRegIndex;
class RegAltNameIndex;
class Register<string name, bits<16> encoding> { string AsmName = name; bits<16> HWEncoding = encoding; }
class DAGOperand;
class RegisterClass<dag members> : DAGOperand {
  list<ValueType> RegTypes = [i32];
  int Alignment = 32;
  dag MemberList = members;
}

class AsmOperandClass<string name> { string Name = name; }
class HasMethods<string decoder> : DAGOperand {
  string DecoderMethod = decoder;
  string EncoderMethod = "";
  string PrintMethod = "printOperand";
  AsmOperandClass ParserMatchClass = ?;
}
class Operand<string decoder = ""> : HasMethods<decoder> { ValueType Type = i32; dag MIOperandInfo = (ops); }
class RegisterOperand<RegisterClass registers, string decoder = ""> : HasMethods<decoder> {
  RegisterClass RegClass = registers;
}

class InstructionEncoding { int Size = 0; string DecoderNamespace = ""; }
class EncodingByHwMode<list<HwMode> modes, list<InstructionEncoding> encodings> {
  list<HwMode> Modes = modes;
  list<InstructionEncoding> Objects = encodings;
}

class Instruction<dag inputs = (ins), string asm = ""> : InstructionEncoding {
  dag OutOperandList = (outs);
  dag InOperandList = inputs;
  string AsmString = asm;
  string Namespace = "Small"; string Constraints = "";
  string DecoderMethod = ""; string PostEncoderMethod = ""; string AsmMatchConverter = "";
  list<dag> Pattern = []; list<Predicate> Predicates = []; list<Register> Uses = []; list<Register> Defs = [];
  int CodeSize = 0;
  bit canFoldAsLoad = 0; bit hasCtrlDep = 0; bit hasDelaySlot = 0; bit hasExtraDefRegAllocReq = 0;
  bit hasExtraSrcRegAllocReq = 0; bit hasPostISelHook = 0; bit hasSideEffects = 0; bit isAdd = 0;
  bit isAsCheapAsAMove = 0; bit isAuthenticated = 0; bit isBarrier = 0; bit isBitcast = 0; bit isBranch = 0;
  bit isCall = 0; bit isCodeGenOnly = 0; bit isCommutable = 0; bit isCompare = 0; bit isConvergent = 0;
  bit isConvertibleToThreeAddress = 0; bit isEHScopeReturn = 0; bit isExtractSubreg = 0;
  bit isIndirectBranch = 0; bit isInsertSubreg = 0; bit isMeta = 0; bit isMoveImm = 0; bit isMoveReg = 0;
  bit isNotDuplicable = 0; bit isPreISelOpcode = 0; bit isPseudo = 0; bit isReMaterializable = 0;
  bit isRegSequence = 0; bit isReturn = 0; bit isSelect = 0; bit isTerminator = 0; bit isTrap = 0;
  bit mayLoad = 0; bit mayRaiseFPException = 0; bit mayStore = 0; bit usesCustomInserter = 0;
}

class InstAlias<string asm, dag result, int priority = 1> {
  string AsmString = asm;
  dag ResultInst = result;
  int EmitPriority = priority;
}

class InstrInfo { bit guessInstructionProperties = 1; bit isLittleEndianEncoding = 0; }
class Target<InstrInfo instructions> { InstrInfo InstructionSet = instructions; int AllowRegisterRenaming = 1; }
