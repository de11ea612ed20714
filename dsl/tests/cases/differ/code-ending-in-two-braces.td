// The first `}]` ends a code literal, whatever stands before it.
def A { code C = [{ if (x) {}}]; }
def B { code Odd = [{{{}}}]; code Brace = [{}}]; code Empty = [{}]; }
