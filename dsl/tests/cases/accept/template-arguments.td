// Defaults may use earlier arguments, and arguments may be named.
class Register<string name, int size = 32, int align = !div(size, 8), list<int> lanes = []> {
  string Name = name; int Size = size; int Align = align; list<int> Lanes = lanes;
}
def Plain : Register<"a">;
def Wide : Register<"b", 64>;
def Named : Register<"c", lanes = [1], size = 16>;
def Unset : Register<?, align = 1>;
multiclass Pair<int size = 8, string tag = "t" # size> { def _lo : Register<tag, size>; }
defm P : Pair<size = 128>;
