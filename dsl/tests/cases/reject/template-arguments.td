// Arguments are missing, surplus, misnamed, repeated or out of order.
class Reg<int size, int align = 1> { int S = size; int A = align; }
def A : Reg;
def B : Reg<1, 2, 3>;
def C : Reg<sise = 1>;
def D : Reg<1, size = 2>;
def E : Reg<align = 1, 2>;
def F : Reg<size = ?>;
