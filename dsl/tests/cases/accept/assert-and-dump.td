// Checks that hold leave no trace in the records, wherever they stand.
class Even<int n> { int N = n; assert !not(!and(N, 1)), "odd: " # N; dump "made " # N; }
multiclass Checked<int n> { assert !gt(n, 0), "not positive"; dump "expanding " # NAME; def _x : Even<n>; }
def Mended : Even<1> { let N = 2; }
defm C : Checked<4>;
foreach n = [2] in assert Even<n>.N, "zero";
dump Mended;
