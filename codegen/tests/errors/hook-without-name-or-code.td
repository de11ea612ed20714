// Flags: --gen-dag-isel
include "tdgen/Target.td"
def R0 : Register<"r0">;
def GPR : RegisterClass<"M", [i32], 32, (add R0)>;
def LI : Inst<(outs GPR:$d), (ins i32imm:$n), "">;
def : Pat<(i32 imm:$n), (LI (SDNodeXForm<imm, ""> $n))>;
