// Flags: --gen-sched-models
include "machine.inc"
