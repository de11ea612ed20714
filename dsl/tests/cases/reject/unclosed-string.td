// A string does not end on its line.
def A { string S = "open; }
