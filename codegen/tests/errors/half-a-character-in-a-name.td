// Flags: --gen-records --class C
class C;
def !substr("été", 0, 1) : C;
