// A def that a loop or a multiclass copies loses its dumps, and so makes no record for them.
class Box<int n> { int N = n; }
foreach n = [1] in def Copied { dump "box " # Box<n>.N; }
def : Box<2>;
