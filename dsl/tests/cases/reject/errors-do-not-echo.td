// What merely follows from an error is not reported.
class Reg { int Size = "wide"; }
def R0 : Reg;
def User { Reg R = R0; }
def Independent { bit B = "no"; }
