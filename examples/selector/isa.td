include "tdgen/Target.td"

def FusedMultiply : SubtargetFeature<"madd">;
def HasFusedMultiply : FeaturePredicate<(all_of FusedMultiply)>;

foreach n = 0...15 in def R # n : Register<"r" # n>;
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 15)>;

def simm12 : ImmLeaf<i32, [{ (-2047..=2047).contains(&imm) }]>;
def power_of_two : ImmLeaf<i32, [{ imm > 0 && imm.count_ones() == 1 }]>;
def log2 : ImmXForm<[{ imm.trailing_zeros().into() }]>;
def negated : ImmXForm<[{ -imm }]>;

class RegReg<string mnemonic, SDNode op>
  : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), mnemonic # " $d, $a, $b",
         [(set GPR:$d, (op GPR:$a, GPR:$b))]>;

multiclass Alu<SDNode op> {
  def "" : RegReg<!tolower(NAME), op>;
  def I : Inst<(outs GPR:$d), (ins GPR:$a, i32imm:$b), !tolower(NAME) # "i $d, $a, $b",
               [(set GPR:$d, (op GPR:$a, simm12:$b))]>;
}

defm ADD : Alu<add>;
defm SHL : Alu<shl>;
def SUB : RegReg<"sub", sub>;
def MUL : RegReg<"mul", mul>;
def LI : Inst<(outs GPR:$d), (ins i32imm:$n), "li $d, $n", [(set GPR:$d, imm:$n)]>;

def MADD : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c), "madd $d, $a, $b, $c",
                [(set GPR:$d, (add (mul GPR:$a, GPR:$b), GPR:$c))]>, Requires<[HasFusedMultiply]>;

def : Pat<(sub GPR:$a, simm12:$b), (ADDI $a, (negated $b))>;
def : Pat<(mul GPR:$a, power_of_two:$b), (SHLI $a, (log2 $b))>;
