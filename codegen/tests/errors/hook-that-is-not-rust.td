// Flags: --gen-dag-isel
include "machine.inc"
def small : ImmLeaf<i32, [{
  let limit = 1 << 11;
  return isInt<12>(Imm) ? 1 : 0;
}]>;
def : Pat<(add GPR:$a, small:$b), (ADD $a, $b)>;
