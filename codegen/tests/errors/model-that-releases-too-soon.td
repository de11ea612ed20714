// Flags: --gen-sched-models
include "model.inc"

def : WriteRes<WriteAlu, [Alu]> { let AcquireAtCycles = [2]; }
