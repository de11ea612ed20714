include "padding.td"

class Reg<int number> { bits<5> Number = number; }
class Gpr<int number> : Reg<number>;
def R10 : Gpr<10>;
def R2 : Gpr<2>;

class Feature;
def HasMul : Feature;
def op;

class Inst {
  bit IsBranch = false;
  int Cost = 1;
  bits<1> One = 0;
  bits<9> Nine = 0;
  bits<33> Wide = 0;
  bits<128> Full = 0;
  bits<130> Huge = 0;
  string Mnemonic = "";
  code Action = [{ nothing(); }];
  list<list<int>> Stages = [];
  list<int> Gaps = [];
  Gpr Scratch = R2;
  list<Reg> Uses = [];
  Feature Needs = HasMul;
  Inst Inverse = ?;
  int Latency = ?;
  bits<4> Slot = ?;
  bits<8> Encoding = 0;
  bits<4> Grown = 0;
  dag Operands = (op);
}

def Nop : Inst;

def Sub : Inst {
  let IsBranch = true;
  let Cost = -9223372036854775808;
  let One = 1;
  let Nine = 0x1FF;
  let Wide = 0x100000001;
  let Full{127} = 1;
  let Huge{129, 64, 1} = 0b111;
  let Mnemonic = "sub";
  let Stages = [[1, -2], []];
  let Gaps = [?, 4];
  let Scratch = R10;
  let Uses = [R10, R2];
  let Inverse = Nop;
  let Latency = 3;
  let Slot = 9;
  bits<4> rd;
  let Encoding = { 1, 0, ?, 1, rd };
  let Operands = (op R2:$a, "x");
}

// The first parent to declare a field decides its type.
class Roomy { int Grown; }
def Mul : Roomy, Inst { let Grown = -300; }

class Unused { int Size = 0; }

foreach i = Padding in {
  def Pad # i : Inst { let Cost = i; let Mnemonic = "pad " # i; let Inverse = Sub; }
  def PadReg # i : Reg<0>;
}
