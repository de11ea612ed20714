// Flags: --gen-instr-info
include "machine.inc"

let Constraints = "$x = $y" in def SWAP : Inst<(outs GPR:$x, GPR:$y), (ins GPR:$a, GPR:$b), "">;
