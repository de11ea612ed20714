// A default with a `?` in it, even in an arm of !if, is no default.
class Reg<bit wide, int size = !if(wide, 64, ?)> { int Size = size; }
def A : Reg<1>;
