// A machine with both patterns and encodings, for `mc::lower`.

include "tdgen/Assembler.td"

def : MachineCodeFormat { let IsBigEndian = true; }

foreach n = 0...15 in def R # n : Register<"r" # n> { let HWEncoding = n; }
def GPR : RegisterClass<"M", [i32], 32, (sequence "R%u", 0, 15)>;

def simm8  : SImm<8>;
def uimm8  : UImm<8>;
def simm16 : SImm<16>;
// 12, 20, 28 and so on, up to 60.
def stepped : UImm<4> { let Scale = 4; let Bias = 4; let Alignment = 2; let Min = 5; let Max = 60; }
def nonzero : SImm<4> { let IsNonZero = true; }
def target : PCRelative<16>;
def indexed : CompoundOperand<i32, (ops GPR:$base, simm8:$n), "${n}(${base})">;

class Op<bits<8> opcode, dag outputs, dag inputs, string asm, list<dag> pattern, dag fields>
    : EncodedInst<outputs, inputs, asm, pattern> {
  dag Inst = (descend opcode, fields);
}
class RegImm<bits<8> opcode, SDNode op, Operand number>
    : Op<opcode, (outs GPR:$d), (ins GPR:$a, number:$n), !tolower(NAME) # " $d, $a, $n",
         [(set GPR:$d, (op GPR:$a, number:$n))],
         (descend (operand "$d", 4), (operand "$a", 4), (operand "$n", 8))>;

def ADDI : RegImm<1, add, simm8>;
def ANDI : RegImm<2, and, uimm8>;
def ORI  : RegImm<3, or, stepped>;
def XORI : RegImm<4, xor, nonzero>;

def LI : Op<5, (outs GPR:$d), (ins simm16:$n), "li $d, $n", [(set GPR:$d, simm16:$n)],
            (descend 0b0000, (operand "$d", 4), (operand "$n", 16))>;

defvar two_registers = (descend (operand "$d", 4), (operand "$b", 4));
let Constraints = "$d = $a" in {
  def ADD : Op<6, (outs GPR:$d), (ins GPR:$a, GPR:$b), "add $d, $b",
               [(set GPR:$d, (add GPR:$a, GPR:$b))], two_registers>;
  // The tied input is not the first.
  def RSB : Op<7, (outs GPR:$d), (ins GPR:$b, GPR:$a), "rsb $d, $b",
               [(set GPR:$d, (sub GPR:$b, GPR:$a))], two_registers>;
}
def MOV : Op<8, (outs GPR:$d), (ins GPR:$b), "mov $d, $b", [], two_registers>;
def NOT : Op<9, (outs GPR:$d), (ins GPR:$b), "not $d, $b", [], two_registers>;
def : Pat<(ineg GPR:$a), (ADDI (NOT $a), 1)>;

def SW : Op<10, (outs), (ins GPR:$v, indexed:$at), "sw $v, $at", [],
            (descend (operand "$v", 4), (operand "$base", 4), (operand "$n", 8))> {
  let mayStore = true;
}
def : Pat<(store GPR:$v, (add GPR:$base, simm8:$n)), (SW $v, $base, simm8:$n)>;

def J : Op<11, (outs), (ins target:$to), "j $to", [(br bb:$to)], (operand "$to", 16)>;

// A result that is no instruction, one that is too wide for its operand, and a value in a fixed register.
def : Pat<(shl GPR:$a, (i32 0)), (i32 GPR:$a)>;
def : Pat<(srl GPR:$a, (i32 imm:$n)), (ANDI $a, imm:$n)>;
let Uses = [R1] in
def MUL : Op<12, (outs GPR:$d), (ins GPR:$b), "mul $d, $b", [(set GPR:$d, (mul GPR:$b, R1))], two_registers>;
