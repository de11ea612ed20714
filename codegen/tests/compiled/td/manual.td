include "tdgen/Assembler.td"

foreach n = 0...7 in def R # n : Register<"r" # n> { let HWEncoding = n; }
def GPR : RegisterClass<"Toy", [i16], 16, (sequence "R%u", 0, 7)>;
def simm6 : SImm<6, i16>;

def ADDI : EncodedInst<(outs GPR:$d), (ins GPR:$a, simm6:$n), "addi $d, $a, $n"> {
  bits<3> d;
  bits<3> a;
  bits<6> n;
  bits<16> Inst = { 0b0001, d, a, n };
}
