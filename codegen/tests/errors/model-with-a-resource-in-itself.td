// Flags: --gen-sched-models
include "model.inc"

def Port : ProcResource<1> { let Super = Port; }
