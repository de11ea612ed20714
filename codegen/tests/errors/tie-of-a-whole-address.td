// Flags: --gen-instr-info
include "machine.inc"

def memory : Operand<i32> { let MIOperandInfo = (ops GPR:$base, i32imm:$offset); }
let Constraints = "$d = $at" in def LD : Inst<(outs GPR:$d), (ins memory:$at), "">;
