// Frozen with version 1 of the stable dump and of the diff's JSON. See formats.rs.
include "shared.td"

def NewName : Register<7>;
def Follower { Register Uses = NewName; }
def Fresh { Box Held = Box<4>; code Text = [{ a "b" }]; }
def Edited : Marker {
  int Value = 2;
  bits<2> Type = 1;
  string Added = "\t";
  list<Box> Boxes = [Box<1>, Box<5>];
}
def : Pattern<(op 1:$a, "new")>;
