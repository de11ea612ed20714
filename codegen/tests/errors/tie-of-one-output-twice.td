// Flags: --gen-instr-info
include "machine.inc"

class Swap : Inst<(outs GPR:$x, GPR:$y), (ins GPR:$a, GPR:$b), ""> {
  let Constraints = "$x = $a, $x = $b";
}
def SWAP : Swap;
