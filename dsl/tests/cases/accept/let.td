// An inner `let` wins over an outer one, and both over the parents.
class Flags { bit Load = 0; int Size = 4; }
multiclass Forms { def _a : Flags; let Size = 2 in def _b : Flags; }
let Load = 1, Size = 8 in {
  def Outer : Flags;
  let Size = 16 in def Inner : Flags;
  def Body : Flags { let Size = 32; }
  class Loading : Flags;
  defm Multi : Forms;
}
defm Plain : Forms;
