// Flags: --gen-dag-isel
include "machine.inc"
def : Pat<(abs GPR:$a), (ADD $a)>;
def : Pat<(add GPR:$a), (NEG $a)>;
def : Pat<(not GPR:$a, GPR:$b), (ADD $a, $b)>;
def Address : Operand<i32> {
  let MIOperandInfo = (ops GPR, i32imm);
}
let mayLoad = true in def FETCH : Inst<(outs GPR:$d), (ins Address:$at), "fetch $d, $at">;
def : Pat<(i32 (load GPR:$a)), (FETCH $a)>;
