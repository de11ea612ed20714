// An assert in a multiclass looks up a def that the same defm makes.
class Reg { int Size = 4; }
multiclass Checked { def _r : Reg; assert !cast<Reg>(NAME # "_r").Size, "empty"; }
defm A : Checked;
