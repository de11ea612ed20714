// Flags: --gen-instr-info --error-format short
include "machine.inc"

def BOTH : Inst<(outs GPR:$d), (ins GPR:$a), "", [(set GPR:$d, (abs GPR:$a)), (store GPR:$a, GPR:$a)]>;
def TWO : Inst<(outs GPR:$d, GPR:$e), (ins GPR:$a), "", [(set GPR:$d, GPR:$e, (abs GPR:$a))]>;
def FIXED : Inst<(outs), (ins GPR:$a), "", [(set R0, (abs GPR:$a))]>;
