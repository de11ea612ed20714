// Flags: --gen-instr-info
include "machine.inc"
let Constraints = "$sorce = $d" in def INC : Inst<(outs GPR:$d), (ins GPR:$source), "inc">;
