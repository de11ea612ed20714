// A field is read that is not there.
class Reg { int Size = 4; } def R0 : Reg;
def A { int N = R0.Sise; }
def B { int N = "R0".Size; }
def C : Reg { int N = C.Size; }
