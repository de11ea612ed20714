// A dag starts with a number.
def A { dag D = (1 2); }
