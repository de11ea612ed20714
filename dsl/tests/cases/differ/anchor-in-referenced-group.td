// A group that matched only an anchor can be referred to.
def A { bit Found = !match("b", "(^)b\\1"); }
