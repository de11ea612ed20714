// Flags: --gen-sched-models
include "model.inc"

def : SchedAlias<WriteAlu, WriteSequence<[Quick, WriteAlu]>>;
