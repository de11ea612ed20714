// An assert fails inside a class, reached through a loop and a defm.
class Even<int n> { assert !not(!and(n, 1)), n # " is odd"; }
multiclass Pair<int n> { def _a : Even<n>; }
foreach n = 2...3 in defm P # n : Pair<n>;
assert "yes", "a string is no condition";
