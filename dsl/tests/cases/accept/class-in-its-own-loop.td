// A record made while a loop's body is read has the loop's variables as fields.
class Step<int n> {
  int N = n;
  list<int> Mapped = !foreach(x, [n], !add(x, Step<1>.N));
  int Folded = !foldl(0, ["a"], total, item, !add(total, Step<2>.N));
}
def Walk : Step<5>;
