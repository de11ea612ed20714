// Flags: --gen-records --class C
class C { list<string> S = [!substr("été", 0, 1)]; }
def A : C;
