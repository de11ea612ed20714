// Flags: --lint --deny-warnings --error-format short
include "tdgen/Target.td"
def R0 : Register<"r0">;
def GPR : RegisterClass<"Toy", [i32], 32, (add R0)>;
foreach name = ["ADD", "PLUS"] in
def name : Instruction {
  let OutOperandList = (outs GPR:$d);
  let InOperandList = (ins GPR:$a, GPR:$b);
  let Pattern = [(set GPR:$d, (add GPR:$a, GPR:$b))];
}
