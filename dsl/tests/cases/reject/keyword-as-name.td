// A keyword names a field.
def A { int code = 1; }
