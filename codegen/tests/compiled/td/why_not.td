// A pattern for each way to miss.

include "tdgen/Target.td"
include "padding.td"

def R0 : Register<"r0">;
def GPR : RegisterClass<"M", [i32], 32, (add R0)>;
def Multiply : SubtargetFeature<"mul">;
def Divide : SubtargetFeature<"div"> { let Implies = [Multiply]; }
def HasMultiply : FeaturePredicate<(all_of Multiply)>;
def small : ImmLeaf<i32, [{ (0..16).contains(&imm) }]>;

multiclass Alu<SDNode op> {
  def _rr : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "", [(set GPR:$d, (op GPR:$a, GPR:$b))]>;
  def _ri : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$b), "", [(set GPR:$d, (op GPR:$a, small:$b))]>;
}
defm ADD : Alu<add>;
def MUL : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "">, Requires<[HasMultiply]>;
def : Pat<(mul GPR:$a, GPR:$b), (MUL $a, $b)>;
def Double : Pat<(shl GPR:$a, (i32 1)), (ADD_rr $a, $a)>;
def LD : Inst<(outs GPR:$d), (ins GPR:$at), "", [(set GPR:$d, (load GPR:$at))]>;
def Same : Pat<(xor (i32 (abs GPR:$a)), GPR:$a), (ADD_rr $a, $a)>;

foreach n = Padding in def : Pat<(udiv GPR:$a, n), (ADD_rr $a, $a)>;
