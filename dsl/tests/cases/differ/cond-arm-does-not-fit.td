// The last arm makes this a choice of bits, and 5 is none.
def A { int N = !cond(true : 5, true : !cast<bit>(3)); }
