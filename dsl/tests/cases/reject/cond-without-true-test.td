// No test of a !cond holds.
class Sign<int n> { string S = !cond(!lt(n, 0) : "-", !gt(n, 0) : "+"); }
def Zero : Sign<0>;
