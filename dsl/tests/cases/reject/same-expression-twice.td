// Each error is at the copy that its def uses, though equal expressions are stored once.
class First { int Size; int Each = !div(8, Size); }
class Second { int Size; int Each = !div(8, Size); }
def A : First { let Size = 0; }

class Third<int n> { int Size; int Rest = !srl(n, Size); }
class Fourth<int n> { int Size; int Rest = !srl(n, Size); }
def B : Third<1> { let Size = 1; }
def C : Fourth<1> { let Size = 99; }
