// Flags: --gen-sched-models
include "model.inc"

def : WriteRes<WriteAlu, [Alu]>;
def SUB : Instruction;
