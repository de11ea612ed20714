include "tdgen/Schedule.td"

def WriteAlu : SchedWrite;
def ADD : Instruction, Sched<[WriteAlu]>;

def Small : SchedMachineModel;
let SchedModel = Small in {
  def Alu : ProcResource<1>;
  def Quick : SchedWriteRes<[Alu]>;
}
