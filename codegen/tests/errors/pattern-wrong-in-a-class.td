// Flags: --gen-dag-isel --error-format short
include "machine.inc"

class Binary<SDNode op> : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "",
                               [(set GPR:$d, (op GPR:$a, GPR:$c))]>;
def AND : Binary<and>;
def XOR : Binary<xor>;

class Negated<SDNode op>
    : Pat<(f32 (op GPR:$a)), (NEG $a)>;
def : Negated<ctpop>;
def : Negated<ctlz>;

// This class is sound, and only one of its defs is not.
class Unary<SDNode op> : Pat<(op GPR:$a), (NEG $a)>;
def : Unary<abs>;
def : Unary<fneg>;
