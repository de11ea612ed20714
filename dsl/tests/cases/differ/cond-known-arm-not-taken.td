class Positive<int n> { assert !gt(n, 0), "not positive"; int N = n; }
defvar count = 0;
defvar none = []<int>;
def A {
  int Each = !cond(!eq(count, 0) : 0, true : !add(1, !div(12, count)));
  int First = !cond(!empty(none) : -1, !head(none) : 1, true : !head(none));
  int Checked = !switch(count, 0 : 7, Positive<count>.N);
}
