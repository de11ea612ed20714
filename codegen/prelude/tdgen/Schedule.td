// The classes that `--gen-sched-models` reads. An instruction names what it writes and reads, and
// each model says what those cost.
//
// Put a model's defs inside `let SchedModel = MyModel in { ... }`. One that has no `SchedModel` holds
// in every model that does not say otherwise.

#ifndef TDGEN_SCHEDULE
#define TDGEN_SCHEDULE

include "tdgen/Target.td"

class SchedMachineModel {
  // The micro-ops that can start in one cycle, that can wait, and that a loop can keep decoded.
  int IssueWidth = 1;
  int MicroOpBufferSize = 0;
  int LoopMicroOpBufferSize = 0;
  // The cycles of a typical load, of a typical slow instruction, and of a mispredicted branch.
  int LoadLatency = 4;
  int HighLatency = 10;
  int MispredictPenalty = 10;
  // Whether it is an error to say nothing of an instruction, unless that is a pseudo-instruction or
  // needs one of the `UnsupportedFeatures`.
  bit CompleteModel = true;
  list<Predicate> UnsupportedFeatures = [];
  // Whether two `InstRW`s for one instruction are an error. If not, the first holds.
  bit FullInstRWOverlapCheck = true;
}

class ProcessorModel<string name, SchedMachineModel model, list<SubtargetFeature> features = []>
  : Processor<name, features> {
  SchedMachineModel SchedModel = model;
}

class __InModel { SchedMachineModel SchedModel = ?; }

// What instructions say.

class SchedReadWrite;
// A kind of result, such as that of a multiplication, and a kind of input.
class SchedWrite : SchedReadWrite;
class SchedRead : SchedReadWrite;
// These hold the place of a result that costs nothing, and of an input that comes no sooner.
def NoWrite : SchedWrite;
def ReadDefault : SchedRead;

// A further parent for an instruction: a write for each result, and a read for each input.
class Sched<list<SchedReadWrite> operands> { list<SchedReadWrite> SchedRW = operands; }

// One result that takes these writes in turn, `count` times over.
class WriteSequence<list<SchedWrite> writes, int count = 1> : SchedWrite, __InModel {
  list<SchedWrite> Writes = writes;
  int Repeat = count;
}

// Resources.

class ProcResourceKind;

// The units that a model has of a kind which several models share.
class ProcResourceUnits<ProcResourceKind kind, int count> : __InModel {
  ProcResourceKind Kind = kind;
  int NumUnits = count;
  // The resource of whose units these are some.
  ProcResourceKind Super = ?;
  // How many micro-ops can wait for it. With -1 they wait in the model's buffer.
  int BufferSize = -1;
}

class ProcResource<int count>
  : ProcResourceKind, ProcResourceUnits<!cast<ProcResourceKind>(NAME), count>;

// Any one unit of these.
class ProcResGroup<list<ProcResource> resources> : ProcResourceKind, __InModel {
  list<ProcResource> Resources = resources;
  int BufferSize = -1;
}

// What writes cost.

class ProcWriteResources<list<ProcResourceKind> resources> : __InModel {
  list<ProcResourceKind> ProcResources = resources;
  // For each resource, the cycles in which it is taken and given back. By default they are 0 and 1.
  list<int> AcquireAtCycles = [];
  list<int> ReleaseAtCycles = [];
  int Latency = 1;
  int NumMicroOps = 1;
  // Whether it must be the first, the last or the only one of those that are dispatched together.
  bit BeginGroup = false;
  bit EndGroup = false;
  bit SingleIssue = false;
  // Whether it can retire out of order.
  bit RetireOOO = false;
  // Whether the processor lacks the instructions with this write.
  bit Unsupported = false;
}

class WriteRes<SchedWrite write, list<ProcResourceKind> resources> : ProcWriteResources<resources> {
  SchedWrite WriteType = write;
}

// A new write, with its cost.
class SchedWriteRes<list<ProcResourceKind> resources> : SchedWrite, ProcWriteResources<resources>;

// Forwarding. The read gets the result of `writes`, or with none of any write, `cycles` early. Each
// of `extras` adds to that for the write at its position.

class ProcReadAdvance<int cycles, list<SchedWrite> writes = [], list<int> extras = []> : __InModel {
  int Cycles = cycles;
  list<SchedWrite> ValidWrites = writes;
  list<int> CycleTunables = extras;
  bit Unsupported = false;
}

class ReadAdvance<SchedRead read, int cycles, list<SchedWrite> writes = [], list<int> extras = []>
  : ProcReadAdvance<cycles, writes, extras> {
  SchedRead ReadType = read;
}

// A new read, with its advance.
class SchedReadAdvance<int cycles, list<SchedWrite> writes = [], list<int> extras = []>
  : SchedRead, ProcReadAdvance<cycles, writes, extras>;

// Exceptions.

// In this model, `meant` stands wherever `written` does.
class SchedAlias<SchedReadWrite written, SchedReadWrite meant> : __InModel {
  SchedReadWrite MatchRW = written;
  SchedReadWrite AliasRW = meant;
}

// In this model, `operands` replace the `SchedRW` of a set of instructions, such as `(instrs ADD, SUB)`
// or `(instregex "LD[BH]")`. Sets can be joined with `add`, `sub` and `and`.
class InstRW<list<SchedReadWrite> operands, dag instructions> : __InModel {
  list<SchedReadWrite> OperandReadWrites = operands;
  dag Instrs = instructions;
  bit Unsupported = false;
}
def instrs;
def instregex;

// Costs that depend on more than the opcode.

// `condition` gives a `bool`. It sees the `opcode`, and `self`, the instruction that has the `Hooks`.
class SchedPredicate<code condition> : HoldsRust, __InModel { string Predicate = condition; }
// Holds when no other does.
def NoSchedPred : SchedPredicate<"true">;

// Makes `trait` a supertrait of the generated `Hooks`, so that predicates can call its methods.
class SchedBound<string trait> : HoldsRust { string Trait = trait; }

class SchedVar<SchedPredicate predicate, list<SchedReadWrite> selected> : __InModel {
  SchedPredicate Predicate = predicate;
  list<SchedReadWrite> Selected = selected;
}

// Stands for what the first case selects whose predicate holds.
class SchedVariant<list<SchedVar> cases> : __InModel {
  list<SchedVar> Variants = cases;
  // Whether several that a case selects are an operand each. If not, they are a sequence.
  bit Variadic = false;
}

class SchedWriteVariant<list<SchedVar> cases> : SchedWrite, SchedVariant<cases>;
class SchedReadVariant<list<SchedVar> cases> : SchedRead, SchedVariant<cases>;

#endif
