// Flags: --gen-sched-models
include "model.inc"

def Long : WriteSequence<[Quick], 60000>;
def : SchedAlias<WriteAlu, Long>;
