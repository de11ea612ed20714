// Bit ranges are out of bounds, overlap, or are applied to other types.
def A { bits<4> B; let B{4} = 1; }
def B { bits<4> B; let B{1, 1} = 0; }
def C { int N; let N{0} = 1; }
def D { bits<4> B = 0; bit High = B{7}; }
def E { bits<4> B; let B{1...0} = 0b101; }
