include "tdgen/Assembler.td"

foreach n = 0...3 in def R # n : Register<"r" # n> { let HWEncoding = n; }
def GPR : RegisterClass<"M", [i32], 32, (sequence "R%u", 0, 3)>;
def uimm4 : UImm<4>;
def indexed : CompoundOperand<i32, (ops GPR:$base, uimm4:$offset), "${offset}(${base})">;

class Op<dag inputs, string asm, dag encoding> : EncodedInst<(outs), inputs, asm> { dag Inst = encoding; }
class Bare<bits<8> word> : EncodedInst<(outs), (ins), !tolower(NAME)> { bits<8> Inst = word; }
// An instruction that has room for `number`.
class User<DAGOperand number>
    : Op<(ins number:$n), !tolower(NAME) # " $n", (ascend 0b11111111, (operand "$n", 64))>;

def INC : Op<(ins GPR:$r), "inc $r", (ascend (operand "$r", 2), 0b000001)>;
def ADDI : Op<(ins GPR:$r, uimm4:$n), "addi $r, $n",
              (ascend (operand "$r", 2), 0b000010, (operand "$n", 4), 0b0000)>;
