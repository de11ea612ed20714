// Instructions and their operands.

// The heads of operand lists.
def outs;
def ins;
def ops;
// Last in `ins`, it allows any number of further operands.
def variable_ops;

class Operand<ValueType type> : DAGOperand {
  ValueType Type = type;
  // The parts of an operand such as an address: `(ops GPR:$base, i32imm:$offset)`.
  dag MIOperandInfo = (ops);
  // Passed on to your printer.
  string PrintMethod = "";
}

foreach type = [i1, i8, i16, i32, i64, f16, bf16, f32, f64] in def type # imm : Operand<type>;

// A register of `registers` that is told apart from others, to be printed in its own way, say.
class RegisterOperand<RegisterClass registers, string print_method = ""> : DAGOperand {
  RegisterClass RegClass = registers;
  string PrintMethod = print_method;
}

// A pattern leaves this operand out, and gets `defaults`, such as `(ops (i32 0))`.
class OperandWithDefaultOps<ValueType type, dag defaults> : Operand<type> {
  dag DefaultOps = defaults;
}

// An operand of any type.
def unknown : DAGOperand;
// In a result: no register, and a register whose value does not matter.
def zero_reg;
def undef_tied_input;

class Instruction {
  dag OutOperandList = (outs);
  dag InOperandList = (ins);
  // Text with `$operand`, `${operand:modifier}`, and `{first variant|second variant}`.
  string AsmString = "";
  // As in `[(set GPR:$sum, (add GPR:$a, GPR:$b))]`.
  list<dag> Pattern = [];
  list<Predicate> Predicates = [];
  // As in "$old = $new, @earlyclobber $high".
  string Constraints = "";
  // The registers that it reads and writes without naming them.
  list<Register> Uses = [];
  list<Register> Defs = [];
  // In bytes, or 0 if it is not known.
  int Size = 0;

  // Of two patterns, the more complex is tried first, then the one with fewer instructions, and
  // then the one with the smaller `CodeSize`.
  int AddedComplexity = 0;
  int CodeSize = 0;

  // Left unset, these three follow from its first pattern. No pattern may contradict them.
  bit mayLoad = ?;
  bit mayStore = ?;
  bit hasSideEffects = ?;

  // The rest are passed on to `Opcode::has`.

  // What it does to the flow of control.
  bit isBranch = false;
  bit isIndirectBranch = false;
  bit isCall = false;
  bit isReturn = false;
  bit isEHScopeReturn = false;
  bit isTrap = false;
  bit isTerminator = false;
  bit isBarrier = false;
  bit hasDelaySlot = false;
  bit isAuthenticated = false;

  // What it computes.
  bit isAdd = false;
  bit isBitcast = false;
  bit isCompare = false;
  bit isSelect = false;
  bit isMoveImm = false;
  bit isMoveReg = false;
  bit isExtractSubreg = false;
  bit isInsertSubreg = false;
  bit isRegSequence = false;

  // What an optimiser may do with it.
  bit canFoldAsLoad = false;
  bit isAsCheapAsAMove = false;
  bit isCommutable = false;
  bit isConvertibleToThreeAddress = false;
  bit isReMaterializable = false;

  // What holds an optimiser or a register allocator back.
  bit hasCtrlDep = false;
  bit hasExtraDefRegAllocReq = false;
  bit hasExtraSrcRegAllocReq = false;
  bit isConvergent = false;
  bit isNotDuplicable = false;
  bit mayRaiseFPException = false;

  // What the compiler must still do before it is machine code.
  bit hasPostISelHook = false;
  bit isCodeGenOnly = false;
  bit isMeta = false;
  bit isPreISelOpcode = false;
  bit isPseudo = false;
  // Also makes it count as eleven instructions when patterns are ordered.
  bit usesCustomInserter = false;
}

class Inst<dag outputs, dag inputs, string asm, list<dag> pattern = []> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = asm;
  let Pattern = pattern;
}

// A syntax of assembly. It takes the alternative with this number wherever there is a choice.
class AsmWriter<int variant = 0> { int Variant = variant; }
def DefaultAsmWriter : AsmWriter;
