// Puts each kind of value into a label's hash.
class Marker;
class Box<int n> { int N = n; }
class Register<int n> { int Number = n; int Width = 32; }
class Pattern<dag tree> { dag Tree = tree; }
def op;

class Literals<int n> : Marker, Box<n> {
  bit Flag = true;
  int Negative = -9000000000;
  int Unset = ?;
  string Empty = "";
  string Escaped = "eight by\"tes\\ and\nmore: é";
  code Code = [{ one
two }];
  bits<4> Operand;
  bits<6> Encoding = { Operand, 1, ? };
  list<list<int>> Lists = [[], [1, 2]];
  dag Tree = (op:$root Box<n>:$box, $bare, (op op));
}
class Open<int n> : Box<n> {
  int Missing = ?;
  list<int> List = ?;
  Box Other = ?;
  string Name = ?;
  field int Sum = !add(Missing, n);
  field int Element = List[0];
  field list<int> Slice = List[0...Missing];
  field int Member = Other.N;
  field Box Cast = !cast<Box>(Name);
  field bit Query = !isa<Marker>(Other);
  field Box Instance = Box<Missing>;
}
def Holder { list<Box> All = [Literals<1>, Open<2>]; }

class Looped : Marker {
  Marker Itself = !cast<Marker>(NAME);
  list<Marker> Cycle = [!cast<Marker>(NAME)];
  string Text = "called " # NAME;
}
multiclass Family {
  def _a : Looped;
  def _b { Marker Sibling = !cast<Marker>(NAME # "_a"); string SiblingName = NAME # "_a"; }
}
defm : Family;

multiclass Ring {
  def _a : Box<1> { string Next = NAME # "_b"; }
  def _b : Box<2> { string Next = NAME # "_a"; }
  def "16" : Box<3> { string Loud = !toupper(NAME # 32); }
}
defm : Ring;
