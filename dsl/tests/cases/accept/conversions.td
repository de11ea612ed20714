// Values convert between bit, bits and int, also inside lists, and at once or after substitution.
class Narrow<int n> { bit Flag = !and(n, 1); bits<4> Nibble = n; list<bits<3>> Small = [n, 1]; }
class Widen<bits<4> b, bit f> { int Number = b; int FromBit = f; bits<1> One = f; bit Low = b{0}; }
def Five : Narrow<5>, Widen<9, 1>;
def Negative { bits<4> Two = -2; bits<66> Wide = -1; }
def Lists {
  list<int> FromBits = [0b11, 1];
  list<bit> FromInts = [0, 1];
  list<list<int>> Nested = [[0b10], []];
}
def Casts {
  string OfInt = !cast<string>(-7);
  string OfBits = !cast<string>(0b110);
  string OfDef = !cast<string>(Five);
  Narrow OfName = !cast<Narrow>("Five");
  int OfBit = !cast<int>(!eq(1, 1));
}
