// Flags: --lint
include "machine.inc"
class Leaf<int n> : ImmLeaf<i32, "imm % 97 == " # n>;
foreach n = 0...39 in def OP # n : Inst<(outs GPR:$d), (ins GPR:$a), "op">;
multiclass Subtract<int n> {
  def : Pat<(sub GPR:$a, (Leaf<n>)), (!cast<Instruction>("OP" # n) $a)>;
}
foreach n = 0...38 in defm S # n : Subtract<n>;
// Only so many of its rivals are counted.
def : Pat<(sub GPR:$a, (Leaf<39>)), (OP39 $a)>;
