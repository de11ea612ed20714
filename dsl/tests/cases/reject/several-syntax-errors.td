// Each mistake is reported, and nothing that only follows from one.
class Lamp<int watts> { int Watts = watts; }
def Early : Lmap<1>;
def Unclosed { int Sum = !add(1, 2; }
clas Shade { int Width; }
def Paper : Shade { Lamp On = Unclosed; }
def Braceless : Lamp<1>
  let Watts = 2;
  let Watts = 3;
}
defm Pair : Pairs<;
def Sum { int N = !ad(1, 2); int M = PairLeft.N; }
def User { int N = PairLeft.N; }
def Late : Lamp<"six">;
