// Conventions and models as LLVM would have them, with conditions in C++ and with itineraries.

include "headers.td"

foreach n = 0...3 in def R # n : Register<"r" # n, n>;
def ZERO : Register<"zero", 4> { bit isConstant = 1; }

class CCAction;
class CCPredicateAction<CCAction action> : CCAction { CCAction SubAction = action; }
class CCIf<string text, CCAction action> : CCPredicateAction<action> { string Predicate = text; }
class CCAssignToReg<list<Register> registers> : CCAction { list<Register> RegList = registers; }
class CCAssignToStack : CCAction { int Size = 0; int Align = 0; }
class CallingConv<list<CCAction> actions> { list<CCAction> Actions = actions; }
class CalleeSavedRegs<dag saved> { dag SaveList = saved; }
class InstrMapping;

def CC_Small : CallingConv<[
  CCIf<"State.getCallingConv() == CallingConv::Cold", CCAssignToStack<>>,
  CCIf<"State.getMachineFunction().getSubtarget<Small>().hasNest()",
       CCIf<"ArgFlags.isNest()", CCAssignToReg<[R3]>>>,
  CCIf<"(ArgFlags.isPointer() && ArgFlags.getPointerAddrSpace() == 5)", CCAssignToReg<[R2]>>,
  CCIf<"!State.isVarArg()", CCAssignToReg<[R0]>>
]>;
def CSR : CalleeSavedRegs<(add R1)>;

class FuncUnit;
def Fetch : FuncUnit;
def Left : FuncUnit;
def Right : FuncUnit;
class Stage<int cycles, list<FuncUnit> units, int step = -1> {
  int Cycles = cycles; list<FuncUnit> Units = units; int TimeInc = step; int Kind = 0;
}
class InstrItinClass;
def Multiply : InstrItinClass;
class Data { InstrItinClass TheClass = Multiply; int NumMicroOps = -1; list<int> OperandCycles = [5, 1];
             list<Stage> Stages = [Stage<2, [Fetch], 1>, Stage<3, [Left, Right]>, Stage<1, [Left]>]; }
class Itineraries { list<Data> IID = [Data<>]; }
def Staged : Itineraries;
def : Processor { string Name = "old"; Itineraries ProcItin = Staged; }

class SchedMachineModel { int IssueWidth = -1; }
def Modern : SchedMachineModel;
def : Processor { string Name = "new"; SchedMachineModel SchedModel = Modern; }

class SchedWrite;
class ProcWriteResources<int latency> : SchedWrite {
  list<SchedWrite> ProcResources = []; int Latency = latency; int NumMicroOps = 1;
  SchedMachineModel SchedModel = Modern;
}
class Check;
def TruePred : Check;
class CheckImmOperand<int index, int value> : Check { int OpIndex = index; int ImmVal = value; }
class MCSchedPredicate<Check check> { Check Pred = check; }
class SchedVar<Check check, int latency> {
  MCSchedPredicate Predicate = MCSchedPredicate<check>;
  list<SchedWrite> Selected = [ProcWriteResources<latency>];
}
class SchedVariant<list<SchedVar> cases> : SchedWrite { list<SchedVar> Variants = cases; }
class ItinRW {
  list<InstrItinClass> MatchedItinClasses = [Multiply];
  list<SchedWrite> OperandReadWrites = [SchedVariant<[SchedVar<CheckImmOperand<2, 0>, 1>, SchedVar<TruePred, 4>]>];
  SchedMachineModel SchedModel = Modern;
}
def : ItinRW;

def MUL : Instruction { InstrItinClass Itinerary = Multiply; }
def NOP : Instruction;

def SmallInstructions : InstrInfo;
def Small : Target<SmallInstructions>;
