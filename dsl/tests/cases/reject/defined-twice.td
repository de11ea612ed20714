// Names are used twice.
class C { int X; }
class C;
def A;
def A;
multiclass M { def a; }
multiclass M { def b; }
defvar A = 1;
deftype C = int;
