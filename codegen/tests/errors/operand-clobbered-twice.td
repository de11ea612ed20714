// Flags: --gen-instr-info
include "machine.inc"

let Constraints = "@earlyclobber $x, @earlyclobber $x" in
def SWAP : Inst<(outs GPR:$x, GPR:$y), (ins GPR:$a, GPR:$b), "">;
