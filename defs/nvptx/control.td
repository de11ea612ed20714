// Branches, calls, and what a launch may assume of a kernel.

def Label : Operand<OtherVT>;

let isTerminator = true in {
  let isBranch = true in {
    def BRA        : Inst<(outs), (ins Label:$to), "bra.uni $to;", [(br bb:$to)]>;
    def BRA_IF     : Inst<(outs), (ins Truths:$p, Label:$to), "@$p bra $to;", [(brcond i1:$p, bb:$to)]>;
    def BRA_UNLESS : Inst<(outs), (ins Truths:$p, Label:$to), "@!$p bra $to;",
                          [(brcond (not i1:$p), bb:$to)]>;
  }
  def RET : Inst<(outs), (ins), "ret;", [(ret)]> { let isReturn = true; }
  // Without it, ptxas would take the next block for a successor.
  def EXIT : Inst<(outs), (ins), "exit;", [(unreachable)]>;
}
def TRAP : Inst<(outs), (ins), "trap;", [(trap)]>;

// The backend writes the rest without patterns.

// For phis, and for a constant that must be in a register.
class Move<Registers registers>
  : Inst<(outs registers:$d), (ins !cast<DAGOperand>(registers # "OrConstant"):$a),
         "mov." # registers.Kind # " $d, $a;"> {
  Registers Class = registers;
}
foreach registers = [Truths, Shorts, Words, Longs] in def MOV_ # !toupper(registers.Kind) : Move<registers>;

// Each operand is text: the names of variables, and of the callee or its register.
class Call<string text>
  : Inst<(outs), (ins unknown:$result, unknown:$callee, unknown:$arguments, unknown:$prototype), text> {
  let isCall = true;
}
def CALL              : Call<"call.uni ($result), $callee, ($arguments);">;
def CALL_VOID         : Call<"call.uni $callee, ($arguments);">;
def CALL_POINTER      : Call<"call ($result), $callee, ($arguments), $prototype;">;
def CALL_POINTER_VOID : Call<"call $callee, ($arguments), $prototype;">;

// An attribute of a kernel, whose numbers follow `text` in its head.
class Directive<string attribute, string text, int most_numbers = 1> {
  string Attribute = attribute;
  string Text = text;
  int MostNumbers = most_numbers;
  list<Predicate> Predicates = [];
  Directive Excludes = ?;
  // Another directive that goes with it, and that stands alone if the numbers are all 0.
  string Before = ?;
}

def MostThreads   : Directive<"nvvm.maxntid", ".maxntid", 3>;
def ExactThreads  : Directive<"nvvm.reqntid", ".reqntid", 3> { let Excludes = MostThreads; }
def LeastBlocks   : Directive<"nvvm.minctasm", ".minnctapersm">;
def MostRegisters : Directive<"nvvm.maxnreg", ".maxnreg">;
let Predicates = [HasClusters] in {
  def ClusterShape : Directive<"nvvm.cluster_dim", ".reqnctapercluster", 3> { let Before = ".explicitcluster"; }
  def MostInCluster : Directive<"nvvm.maxclusterrank", ".maxclusterrank"> { let Excludes = ClusterShape; }
}
