// Flags: --gen-dag-isel --error-format short
include "machine.inc"

class Load : Inst<(outs GPR:$d), (ins GPR:$p), "">;
class Store : Inst<(outs), (ins GPR:$v, GPR:$p), "">;
let mayLoad = false in def LW : Load;
let mayStore = true in def LB : Load;
let mayStore = false in def SW : Store;
let hasSideEffects = false in def TRAP : Inst<(outs), (ins), "", [(trap)]>;
def SB : Store;

def : Pat<(i32 (load GPR:$p)), (LW $p)>;
def : Pat<(i32 (sextloadi8 GPR:$p)), (LB $p)>;
def : Pat<(store GPR:$v, GPR:$p), (SW $v, $p)>;
def : Pat<(truncstorei8 GPR:$v, GPR:$p), (SB (NEG $v), $p)>;
def : Pat<(ineg GPR:$a), (NEG $a)>;
def : Pat<(i32 (zextloadi8 GPR:$p)), (NEG $p)>;
