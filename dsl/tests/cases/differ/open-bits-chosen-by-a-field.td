// The choice is made only as the def is finished, and still names the operand's bits.
class Enc {
  bit Wide = 0;
  bits<2> rd;
  bits<2> Half = {1, ?};
  bits<2> Sel = !if(Wide, rd, 0);
  bits<2> Mixed = !if(Wide, Half, 0);
  bits<2> Holes = !if(Wide, {?, 1}, 0);
  field bits<3> Inst = {1, Sel};
}
def A : Enc { let Wide = 1; }
