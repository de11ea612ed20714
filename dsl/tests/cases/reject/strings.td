// Operators on strings are given what they cannot take.
def A { string S = !substr("abc", 4); }
def B { int N = !find("abc", "a", -1); }
def C { bit M = !match("a", "(a"); }
def D { bit M = !match("a", "(a)\\2"); }
def E { string S = "a" # ?; }
