// Flags: --gen-asm-writer
include "machine.inc"

def NOT : Inst<(outs GPR:$d), (ins), "not ${d:}">;
