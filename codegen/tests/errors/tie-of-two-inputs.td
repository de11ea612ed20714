// Flags: --gen-instr-info
include "machine.inc"

let Constraints = "$a = $b" in def SWAP : Inst<(outs GPR:$x, GPR:$y), (ins GPR:$a, GPR:$b), "">;
