// Operators on numbers. They wrap at 64 bits.
class Compute<int a, int b> {
  list<int> Basic = [!add(a, b, 1), !sub(a, b), !mul(a, b, 2), !div(a, b)];
  list<int> Bitwise = [!and(a, b, 7), !or(a, b), !xor(a, b), !not(a)];
  list<int> Shifts = [!shl(a, b), !sra(a, b), !srl(a, b)];
  int Log = !logtwo(b);
}
def Small : Compute<-7, 2>;
def Wrapping : Compute<0x7fffffffffffffff, 63>;
