// Loops over lists and ranges, nested and inside multiclasses.
foreach n = 0...1 in foreach s = ["a", "b"] in def R # n # s { int N = n; }
foreach n = {9, 5-4} in { defvar twice = !mul(n, 2); def T # twice; }
foreach n = []<int> in def Never;
multiclass Lanes<list<int> lanes> { foreach lane = lanes in def _ # lane; }
defm V : Lanes<[2, 4]>;
