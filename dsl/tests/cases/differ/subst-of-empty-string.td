// Replacing the empty string would never end.
def A { string S = !subst("", "x", "abc"); }
