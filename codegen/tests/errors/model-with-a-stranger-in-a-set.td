// Flags: --gen-sched-models
include "model.inc"

def : InstRW<[Quick], (instrs ADD, Alu)>;
