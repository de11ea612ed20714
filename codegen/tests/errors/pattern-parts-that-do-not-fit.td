// Flags: --gen-dag-isel --error-format short
include "machine.inc"

def memory : Operand<i32> { let MIOperandInfo = (ops GPR:$base, i32imm:$offset); }
def address : ComplexPattern<i32, 2, "None">;
def single : PatLeaf<(i32 GPR:$a)> { let HasOneUse = true; }
def LEA : Inst<(outs GPR:$d), (ins memory:$at), "">;
def DROP : Inst<(outs), (ins GPR:$a), "">;

def : Pat<(abs memory:$at), (LEA memory:$at)>;
def : Pat<(sub (address memory:$at), i32:$at), (LEA memory:$at)>;
def : Pat<(ctlz (address i32:$a, memory:$b)), (ADD $a, $b)>;
def : Pat<(cttz (address single:$a, i32:$b)), (LEA $a, $b)>;
def : Pat<(ctpop GPR:$a), (DROP $a)>;
def zero : PatLeaf<(i32 0)>;
def : Pat<(bswap (address GPR:$a, zero:$b)), (LEA $a, $b)>;
def : Pat<(bitreverse (address (shl srcvalue, (i32 2)):$a, i32:$b)), (LEA $a, $b)>;
def low : ImmXForm<"imm & 1">;
def : Pat<(mul GPR:$a, address:$b), (LEA $a, (low address:$b))>;
