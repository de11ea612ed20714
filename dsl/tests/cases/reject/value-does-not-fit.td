// A number is too large for its bits, which shows only in the def.
class Imm<int n> { bits<4> Value = n; }
multiclass Imms<int n> { def _i : Imm<n>; }
foreach n = [15, 16] in defm I # n : Imms<n>;
