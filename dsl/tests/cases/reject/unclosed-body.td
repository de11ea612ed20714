// The file ends inside a body.
def A { int X = 1;
