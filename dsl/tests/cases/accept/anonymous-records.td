// Anonymous defs and defms, which get new numbers each time they are expanded.
class Tag<int n> { int N = n; string Name = NAME; }
multiclass Two<int n> { def : Tag<n>; def _named : Tag<n>; }
multiclass Outer { defm : Two<3>; }
def : Tag<0>;
defm : Two<1>;
defm Named : Two<2>;
defm : Outer;
foreach n = 4...5 in def : Tag<n>;
