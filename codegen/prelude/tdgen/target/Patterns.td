// What patterns are made of. All code here becomes methods of the generated trait `Hooks`, so `self`
// is your `Dag`.

// Makes `trait` a supertrait of `Hooks`, so that code can call its methods.
class HookBound<string trait> : HoldsRust { string Trait = trait; }

// Type profiles. A constraint's numbers count a node's results, and then its operands.

class SDTypeConstraint<int subject> { int OperandNum = subject; }

class SDTCisVT<int subject, ValueType type> : SDTypeConstraint<subject> { ValueType VT = type; }
class SDTCisPtrTy<int subject> : SDTypeConstraint<subject>;
class SDTCisInt<int subject> : SDTypeConstraint<subject>;
class SDTCisFP<int subject> : SDTypeConstraint<subject>;
class SDTCisVec<int subject> : SDTypeConstraint<subject>;
class SDTCVecEltisVT<int subject, ValueType lane> : SDTypeConstraint<subject> {
  ValueType VT = lane;
}

class __ComparingConstraint<int subject, int other> : SDTypeConstraint<subject> {
  int OtherOperandNum = other;
}
class SDTCisSameAs<int subject, int other> : __ComparingConstraint<subject, other>;
class SDTCisSameSizeAs<int subject, int other> : __ComparingConstraint<subject, other>;
class SDTCisSameNumEltsAs<int subject, int other> : __ComparingConstraint<subject, other>;
// The subject is a type itself, as in `(sext_inreg $a, i8)`.
class SDTCisVTSmallerThanOp<int subject, int other> : __ComparingConstraint<subject, other>;
class SDTCisOpSmallerThanOp<int subject, int larger> : SDTypeConstraint<subject> {
  int BigOperandNum = larger;
}
class SDTCisEltOfVec<int subject, int vector> : SDTypeConstraint<subject> {
  int OtherOpNum = vector;
}
class SDTCisSubVecOfVec<int subject, int vector> : SDTypeConstraint<subject> {
  int OtherOpNum = vector;
}

// With -1 operands, a node takes any number.
class SDTypeProfile<int results, int operands, list<SDTypeConstraint> constraints> {
  int NumResults = results;
  int NumOperands = operands;
  list<SDTypeConstraint> Constraints = constraints;
}

// Nodes

foreach name = ["Commutative", "Associative", "HasChain", "MayLoad", "MayStore", "SideEffect",
                "Variadic", "WantRoot", "WantParent"] in
  def SDNP # name : SDNodeProperty;

// Defs with one `opcode` are one kind of node, seen through different profiles.
class SDNode<string opcode, SDTypeProfile profile, list<SDNodeProperty> properties = []>
  : SDPatternOperator {
  string Opcode = opcode;
  SDTypeProfile TypeProfile = profile;
  let Properties = properties;
}

// An operand that names a comparison.
class CondCode;

// `(set GPR:$d, ...)` names a result. `node:$a` is any value, and `srcvalue` one that is not used.
def set;
def node;
def srcvalue;
// A pattern that has this in it is switched off.
def null_frag : SDPatternOperator;
// Vectors with 0, and with -1, in every lane.
def immAllZerosV : SDPatternOperator;
def immAllOnesV : SDPatternOperator;

// Transforms

// `body` turns `operand` into an `Option<Operand>`. `None` fails the pattern.
class SDNodeXForm<SDPatternOperator matched, code body> : HoldsRust {
  SDPatternOperator Opcode = matched;
  string XFormFunction = body;
  bit TakesInteger = false;
}

def imm : SDNode<"imm", SDTypeProfile<1, 0, [SDTCisInt<0>]>>;
def fpimm : SDNode<"fpimm", SDTypeProfile<1, 0, [SDTCisFP<0>]>>;

// `body` turns `imm` into another `i64`.
class ImmXForm<code body> : SDNodeXForm<imm, body> { let TakesInteger = true; }
def NOOP_SDNodeXForm : SDNodeXForm<imm, "">;

// Fragments

// Stands for any of `alternatives`. `predicate` gives a `bool`, and sees the matched `node`.
class PatFrags<dag operands, list<dag> alternatives, code predicate = "",
               SDNodeXForm transform = NOOP_SDNodeXForm> : SDPatternOperator, HoldsRust {
  dag Operands = operands;
  list<dag> Fragments = alternatives;
  string PredicateCode = predicate;
  string ImmediateCode = "";
  SDNodeXForm OperandTransform = transform;
  // Whether `predicate` also sees `operands`, an array in the order of `Operands`.
  bit PredicateCodeUsesOperands = false;
  bit HasOneUse = false;
  bit HasNoUse = false;
}

class PatFrag<dag operands, dag tree, code predicate = "", SDNodeXForm transform = NOOP_SDNodeXForm>
  : PatFrags<operands, [tree], predicate, transform>;
class PatLeaf<dag tree, code predicate = "", SDNodeXForm transform = NOOP_SDNodeXForm>
  : PatFrag<(ops), tree, predicate, transform>;
// A part of a result.
class OutPatFrag<dag operands, dag tree> : PatFrag<operands, tree>;

// An integer constant. `predicate` gives a `bool`, and sees its value as `imm`, an `i64`.
class ImmLeaf<ValueType type, code predicate, SDNodeXForm transform = NOOP_SDNodeXForm,
              SDNode constant = imm> : PatLeaf<(type constant), "", transform> {
  let ImmediateCode = predicate;
}

// `body` takes `node` apart into an `Option<[Operand; operand_count]>`. It also sees `root` with
// `SDNPWantRoot`, and `parent` with `SDNPWantParent`. To be a whole pattern, it must list `roots`.
class ComplexPattern<ValueType type, int operand_count, code body, list<SDNode> roots = [],
                     list<SDNodeProperty> properties = [], int complexity = -1> : HoldsRust {
  ValueType Ty = type;
  int NumOperands = operand_count;
  string SelectFunc = body;
  list<SDNode> RootNodes = roots;
  list<SDNodeProperty> Properties = properties;
  // -1 counts each operand as one node.
  int Complexity = complexity;
}

// Patterns

class Pattern<dag source, list<dag> results> {
  dag PatternToMatch = source;
  list<dag> ResultInstrs = results;
  list<Predicate> Predicates = [];
  int AddedComplexity = 0;
}

class Pat<dag source, dag result> : Pattern<source, [result]>;
