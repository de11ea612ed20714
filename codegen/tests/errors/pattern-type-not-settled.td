// Flags: --gen-dag-isel
include "machine.inc"
def FNEG : Inst<(outs FPR:$d), (ins FPR:$a), "fneg", [(set FPR:$d, (fneg FPR:$a))]>;
