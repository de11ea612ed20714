include "tdgen/Schedule.td"

def WriteAlu : SchedWrite;
def WriteDiv : SchedWrite;
def ADD : Instruction, Sched<[WriteAlu]>;
def DIV : Instruction, Sched<[WriteDiv]>;

def Small : SchedMachineModel { let IssueWidth = 2; }
def : ProcessorModel<"small", Small>;
let SchedModel = Small in {
  def Alu : ProcResource<2>;
  def Divider : ProcResource<1>;
  def : WriteRes<WriteAlu, [Alu]>;
  def : WriteRes<WriteDiv, [Divider]> { let Latency = 12; let ReleaseAtCycles = [10]; }
}

// Up to here, this is the example of the manual.

include "padding.td"
foreach n = Padding in def PAD # n : Instruction, Sched<!listsplat(WriteAlu, !add(n, 1))>;

foreach name = ["Mul", "Free", "Trap"] in def Write # name : SchedWrite;
def ReadSum : SchedRead;
def WriteTwice : WriteSequence<[WriteAlu], 2>;

def MAC : Instruction, Sched<[WriteMul, ReadDefault, ReadSum]>;
def DIVREM : Instruction, Sched<[WriteAlu, NoWrite, WriteDiv]>;
def ADD3 : Instruction, Sched<[WriteTwice]>;
def NOP : Instruction, Sched<[WriteFree]>;
def TRAP : Instruction, Sched<[WriteTrap]>;
foreach name = ["LDB", "LDH", "LDHU", "LDM", "SHIFT"] in def name : Instruction, Sched<[WriteAlu]>;
def COPY : Instruction { let isPseudo = true; }

// These hold in both models, but for what `Large` says itself.
def : WriteRes<WriteFree, []> { let Latency = 0; let NumMicroOps = 3; }
def : WriteRes<WriteTrap, []> { let Latency = -1; }
def : WriteRes<WriteMul, []> { let Unsupported = true; }

def Large : SchedMachineModel { let IssueWidth = 4; let MicroOpBufferSize = 64; }
def : ProcessorModel<"large", Large>;
def : ProcessorModel<"larger", Large>;
def : Processor<"plain">;

def : SchedBound<"crate::Shape">;
def IsLong : SchedPredicate<"self.count() > 2">;
def IsZero : SchedPredicate<"">;
def IsAsked : SchedPredicate<"">;

let SchedModel = Large in {
  foreach n = 0...2 in def P # n : ProcResource<1>;
  def P01 : ProcResGroup<[P0, P1]>;
  def P012 : ProcResGroup<[P0, P1, P2]> { let BufferSize = 20; }
  def Memory : ProcResource<3>;
  def Loads : ProcResource<2> { let Super = Memory; }

  def : WriteRes<WriteAlu, [P01]>;
  def : WriteRes<WriteDiv, [P0, P2]> {
    let Latency = 7;
    let AcquireAtCycles = [0, 1];
    let ReleaseAtCycles = [1, 5];
    let SingleIssue = true;
  }
  def FastMul : SchedWriteRes<[P1]> { let Latency = 4; }
  def : SchedAlias<WriteMul, FastMul>;
  def : ReadAdvance<ReadSum, 2, [WriteMul, WriteAlu, WriteDiv], [1]>;

  def LoadWrite : SchedWriteRes<[Loads]> { let Latency = 3; let RetireOOO = true; }
  def : InstRW<[LoadWrite], (sub (instregex "LD[BH]"), (instregex ".*U$"))>;

  let Variadic = true in def Several : SchedWriteVariant<[
    SchedVar<NoSchedPred, [LoadWrite, LoadWrite]>,
    SchedVar<IsLong, [LoadWrite, LoadWrite, LoadWrite]>
  ]>;
  def : InstRW<[Several], (instrs LDM)>;

  def Shifted : SchedWriteVariant<[
    SchedVar<IsZero, [WriteFree]>,
    SchedVar<IsLong, [WriteAlu, FastMul]>
  ]>;
  def : InstRW<[Shifted], (instrs SHIFT)>;

  def Alike : SchedWriteVariant<[SchedVar<IsAsked, [FastMul]>, SchedVar<NoSchedPred, [FastMul]>]>;
  def : InstRW<[Alike], (instrs NOP)>;
}
