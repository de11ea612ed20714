// Flags: --gen-dag-isel --error-format short
include "machine.inc"

def memory : Operand<i32> { let MIOperandInfo = (ops GPR:$base, i32imm:$offset); }
def address : ComplexPattern<i32, 2, "None">;
def ADDI : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$i), "">;
def LEA : Inst<(outs GPR:$d), (ins memory:$at), "">;

def : Pat<(add GPR:$a, GPR:$b), (ADDI $a, $b)>;
def : Pat<(sub GPR:$a, i32:$b), (ADDI $a, $b)>;
def : Pat<(mul GPR:$a, i32imm:$b), (ADDI $a, $b)>;
def : Pat<(and GPR:$a, GPR:$b), (ADDI $a, (NEG $b))>;
def : Pat<(abs GPR:$a), (ADDI $a, R0)>;
def : Pat<(or GPR:$a, GPR:$b), (LEA $a, $b)>;
def : Pat<(ctlz (address GPR:$a, i32:$b)), (LEA $b, $a)>;
def : Pat<(xor GPR:$a, address:$b), (ADDI $a, address:$b)>;
