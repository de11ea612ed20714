// Flags: --gen-instr-info
include "machine.inc"

def shift : OperandWithDefaultOps<i32, (ops (i32 0), (i32 1))>;
def LI : Inst<(outs GPR:$d), (ins shift:$by), "">;
