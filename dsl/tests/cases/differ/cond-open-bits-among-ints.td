// Bits that are not all known stay bits, although an `int` arm makes each choice an `int`.
class Enc<bit wide> {
  bits<4> lane;
  bit flag;
  bits<3> Sel = !cond(wide : {1, lane{3}, lane{0}}, true : 5);
  bits<3> Holes = !switch(wide, 1 : {1, ?, 0}, 5);
  bits<4> Wider = !cond(wide : lane{1...0}, true : 9);
  bits<2> Pair = {1, !cond(wide : flag, true : 0)};
  list<bits<2>> Listed = !cond(wide : [ {?, 1} ], true : [2]);
}
def A : Enc<1>;
def B : Enc<0>;
