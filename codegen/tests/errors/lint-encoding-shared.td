// Flags: --lint
include "tdgen/Target.td"

foreach n = 0...3 in def R # n : Register<"r" # n> { let HWEncoding = n; }
def GPR : RegisterClass<"M", [i32], 32, (sequence "R%u", 0, 3)>;
class Alu<bits<4> opcode> : Inst<(outs GPR:$d), (ins GPR:$a), !tolower(NAME) # " $d, $a"> {
  bits<2> d;
  bits<2> a;
  bits<8> Inst = { opcode, d, a };
}
def ADD : Alu<1>;
def SUB : Alu<1>;
def XOR : Alu<3>;
