// Flags: --gen-asm-writer
include "machine.inc"
def INC : Inst<(outs GPR:$d), (ins GPR:$source), "inc $d, ${sorce:low}">;
