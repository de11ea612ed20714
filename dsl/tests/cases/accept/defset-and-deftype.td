// A defset collects the defs made inside it, but not classes used as values.
class Reg<int n = 0> { int N = n; }
deftype Regs = list<Reg>;
deftype Byte = bits<8>;
multiclass Pair { def _lo : Reg; def _hi : Reg; }
defset Regs All = {
  def First : Reg<Reg<7>.N>;
  defset list<Reg> Inner = { defm P : Pair; def : Reg; }
}
def Summary { Regs Everything = All; Regs Some = Inner; Byte Count = !size(All); }
