// Flags: --gen-sched-models
include "model.inc"

def : WriteRes<WriteAlu, [Alu]> { let ReleaseAtCycles = [1, 2]; }
