// Reading and setting parts of bits, and bits that stay references to operand fields.
class Encoding<bits<4> opcode> {
  bits<3> rd;
  bit wide;
  bits<12> Inst;
  let Inst{11...8} = opcode;
  let Inst{7-5} = rd;
  let Inst{0, 1} = 0b10;
  let Inst{2} = wide;
  bits<4> Reversed = opcode{0...3};
  bits<6> Joined = { opcode, ?, rd{2} };
}
def Open : Encoding<0b1100>;
def Fixed : Encoding<3> { let rd = 5; let wide = 0; bits<3> OfInt = 0x50{6 - 4}; }
let Inst<4...3> = 1 in def Outer : Encoding<0>;
