// Flags: --gen-instr-info
include "machine.inc"

def memory : Operand<i32> { let MIOperandInfo = (ops GPR:$base, i32imm:$offset); }
def LD : Inst<(outs GPR:$d), (ins (memory $d, $offset):$at), "">;
