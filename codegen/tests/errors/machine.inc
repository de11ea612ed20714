include "tdgen/Target.td"

foreach n = 0...1 in def R # n : Register<"r" # n>;
def GPR : RegisterClass<"M", [i32], 32, (add R0, R1)>;
def FPR : RegisterClass<"M", [f32, f64], 32, (add R0, R1)>;
def ADD : Inst<(outs GPR:$d), (ins GPR:$left, GPR:$right), "add">;
def NEG : Inst<(outs GPR:$d), (ins GPR:$a), "neg">;
