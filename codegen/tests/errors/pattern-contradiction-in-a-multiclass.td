// Flags: --gen-dag-isel
include "machine.inc"
multiclass Binary<SDNode op> {
  def : Pat<(op GPR:$a, GPR:$b), (ADD $a, $b)>;
}
multiclass Both<SDNode first, SDNode second> {
  defm _1 : Binary<first>;
  defm _2 : Binary<second>;
}
defm Sum : Both<add, fadd>;
