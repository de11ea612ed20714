class Lamp<int watts> { int Watts = watts; }
multiclass Lamps { def _a : Lamp<1>; }
def Desk : Lamp<6>;
def A : Lmap<1>;
defm B : Lampz;
def C { Lamp L = Dsek; }
def D { Lamp L = !cast<Lamp>("Deks"); }
def E { int W = Desk.Wats; }
def F : Lamp<wats = 1>;
def G { int N = !szie([1]); }
