// A brace stands right before the end of a code literal.
def A { code C = [{ if (x) {}}]; }
