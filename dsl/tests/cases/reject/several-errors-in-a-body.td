def A {
  int First = nothing;
  Missing Second;
  string Third = 1;
  int Fine = !add(First, Second.N);
}
def B { int N = A.Fine; }
