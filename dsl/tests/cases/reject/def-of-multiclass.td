// `def` and `defm` are mixed up.
class One; multiclass Many { def a; }
def A : Many;
defm B : One;
