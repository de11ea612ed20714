// A list literal is held to the type of the field, even if only one element of it is used.
def A { int N = [1, 2][0]; }
