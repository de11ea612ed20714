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

  // Left unset, these three follow from its patterns.
  bit mayLoad = ?;
  bit mayStore = ?;
  bit hasSideEffects = ?;

  bit isBarrier = false;
  bit isBranch = false;
  bit isCall = false;
  bit isCommutable = false;
  bit isCompare = false;
  bit isConvergent = false;
  bit isIndirectBranch = false;
  bit isMoveImm = false;
  bit isMoveReg = false;
  bit isPseudo = false;
  bit isReMaterializable = false;
  bit isReturn = false;
  bit isTerminator = false;
  bit mayRaiseFPException = false;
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
