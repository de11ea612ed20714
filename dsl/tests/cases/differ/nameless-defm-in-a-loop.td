// Both turns make `anonymous_0_a`. The reference drops the second without a word.
multiclass M<int n> { def _a { int N = n; } }
foreach n = [1, 2] in defm : M<n>;
