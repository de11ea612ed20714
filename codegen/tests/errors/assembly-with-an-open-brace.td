// Flags: --gen-asm-writer
include "machine.inc"
def INC : Inst<(outs GPR:$d), (ins), "inc {$d">;
