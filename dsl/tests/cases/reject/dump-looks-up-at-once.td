// A dump in a multiclass names a def that does not exist yet.
class Reg;
multiclass Show { dump !repr(!cast<Reg>("Later")); def _a; }
def Later : Reg;
