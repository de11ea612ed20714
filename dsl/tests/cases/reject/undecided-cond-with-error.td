// A !cond that never chooses does not hide the error in one of its arms.
class Share<int parts> { bit Unset; field int Each = !cond(Unset : 0, true : !div(12, parts)); }
def Nobody : Share<0>;
