// !foreach, !filter and !foldl, nested and over dags.
def add; def sub;
class Iterate<list<int> l, dag d> {
  list<string> Names = !foreach(n, l, "r" # n);
  list<list<int>> Table = !foreach(row, l, !foreach(column, l, !mul(row, column)));
  list<int> Odd = !filter(n, l, !and(n, 1));
  int Sum = !foldl(0, l, total, n, !add(total, n));
  list<int> Reversed = !foldl([]<int>, l, rest, n, [n] # rest);
  dag Swapped = !foreach(part, d, !subst(add, sub, part));
}
def Done : Iterate<[1, 2, 3], (add add:$a, (add sub))>;
