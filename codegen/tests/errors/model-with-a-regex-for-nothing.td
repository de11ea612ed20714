// Flags: --gen-sched-models
include "model.inc"

def : InstRW<[Quick], (instregex "AD", "DD")>;
