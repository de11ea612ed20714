// Frozen with version 1 of the stable dump and of the diff's JSON. See formats.rs.
include "shared.td"

def OldName : Register<7>;
def Follower { Register Uses = OldName; }
def Gone : Register<1> { Box Kept = Box<3>; }
def Edited {
  int Value = 1;
  int Type = 1;
  int Dropped = 2;
  list<Box> Boxes = [Box<1>, Box<2>];
}
def : Pattern<(op 1:$a, "old")>;
