// Flags: --gen-sched-models
include "model.inc"

// Nothing gives `WriteAlu` a cost.
