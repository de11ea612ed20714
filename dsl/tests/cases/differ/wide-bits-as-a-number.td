class Wide { bits<66> Bits = 0; let Bits{65} = 1; }
def A : Wide { int Number = Bits; }
