// Fields cannot be worked out.
def Unset { int A; int B = !add(A, 1); }
def Cycle { int A = 0; int B = A; let A = B; }
def Index { list<int> L = [1, 2]; int A = L[2]; }
def Itself { int A = A; }
