// Each kind of value as JSON shows it.
class Base; class Kind<int n> : Base { int N = n; }
def add : Base;
multiclass Maker { def _x : Kind<-1>; }
defm Made : Maker;
def Values {
  bit Open; bits<2> Operand;
  bits<4> Bits = { Operand{1}, Open, ?, 1 };
  string Text = "é \"quoted\"\n";
  code Code = [{x}];
  list<list<Base>> Lists = [[add, Kind<2>], []];
  dag Dag = (add:$r 1:$a, $b, (add));
  field int Waiting = !add(Open, 1);
}
