// Values do not suit their fields.
class Reg; def Other;
def A { int N = "one"; }
def B { Reg R = Other; }
def C { bits<3> B = 0b10; }
def D { list<int> L = [1, "two"]; }
def E { string S = [1]; }
def F { list<int> L = ["a"]<int>; }
