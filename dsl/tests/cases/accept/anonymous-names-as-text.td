// However a numbered name is spelt out, it is the same string and finds the same def.
class Box<int n> { int N = n; }
defvar early = "anonymous_1";
def : Box<10>;
def : Box<11>;
def anonymous_01 : Box<12>;
def anonymous_4000000000 : Box<13>;
def Lookups {
  list<int> Found = !foreach(name, [early, "anonymous_" # 0, "anonymous" "_01", !tolower("ANONYMOUS_4000000000")],
                             !cast<Box>(name).N);
  int FromCode = !cast<Box>([{anonymous_1}]).N;
  int ByName = anonymous_0.N;
  bit IsSame = !eq(!cast<string>(anonymous_1), early);
  list<int> Missing = !foreach(name, ["anonymous_2", "anonymous_+1", "anonymous_00", "anonymous_"], !exists<Box>(name));
}
