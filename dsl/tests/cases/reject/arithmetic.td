// Arithmetic has no result.
def A { int N = !div(1, 0); }
def B { int N = !logtwo(0); }
def C { int N = !add(1, "two"); }
def D { bit N = !lt([1], [2]); }
def E { int N = !shl(1, 64); }
