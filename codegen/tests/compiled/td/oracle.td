// A small machine whose instructions `tests/oracle/machine.rs` gives a meaning. Each pattern is
// right only under all of its conditions, so a selector that drops one computes something else.

include "tdgen/Target.td"
include "padding.td"

def R0 : Register<"r0">;
def GPR : RegisterClass<"M", [i32], 32, (add R0)>;
def memory : Operand<i32> { let MIOperandInfo = (ops GPR, i32imm); }
class Op<dag inputs, list<dag> pattern = []> : Inst<(outs GPR:$d), inputs, "", pattern>;

// Arithmetic

multiclass Binary<SDNode op> {
  def "" : Op<(ins GPR:$a, GPR:$b), [(set GPR:$d, (op GPR:$a, GPR:$b))]>;
  def I : Op<(ins GPR:$a, i32imm:$b), [(set GPR:$d, (op GPR:$a, imm:$b))]>;
}
defm ADD : Binary<add>;
defm SUB : Binary<sub>;
defm MUL : Binary<mul>;
defm AND : Binary<and>;
defm XOR : Binary<xor>;
def LI : Op<(ins i32imm:$a), [(set GPR:$d, imm:$a)]>;

// Only the instruction says that it needs the feature.
def Mac : SubtargetFeature<"mac">;
def MAC : Op<(ins GPR:$a, GPR:$b, GPR:$c)>, Requires<[FeaturePredicate<(all_of Mac)>]>;
def : Pat<(add (mul GPR:$a, GPR:$b), GPR:$c), (MAC $a, $b, $c)>;

// Constants at the edges, written unsigned.
def minus : ImmXForm<[{ (imm as i32).wrapping_neg().into() }]>;
def sign_bit : OperandWithDefaultOps<i32, (ops (i32 0x80000000))>;
def ADDS : Op<(ins GPR:$a, sign_bit:$b)>;
def : Pat<(xor GPR:$a, 0x80000000), (ADDS $a)>;
def : Pat<(sub GPR:$a, 0x80000000), (XORI $a, 0x80000000)>;
def : Pat<(sub GPR:$a, 0xFFFFFFFF), (ADDI $a, (minus (i32 0xFFFFFFFF)))>;
def : Pat<(sub 0xFFFFFFFF, GPR:$a), (XORI $a, 0xFFFFFFFF)>;

// One value in two places.
def self_sub : PatFrag<(ops node:$a), (sub node:$a, node:$a)>;
def : Pat<(i32 (self_sub srcvalue)), (LI 0)> { let AddedComplexity = 1; }
def : Pat<(xor (xor GPR:$a, GPR:$b), GPR:$a), (ADDI $b, 0)>;

// Predicates inside fragments. `MUL8` and `ADD8` read only the low bytes.
def byte : PatFrag<(ops node:$a), (i32 node:$a), [{
  let mask = self.operand(node, 1).and_then(|mask| self.constant(mask));
  self.extension(node) == Some(Extension::Zero)
      || self.kind(node) == Some(NodeKind::And) && mask.is_some_and(|it| (0..256).contains(&it))
}]>;
def mul_byte : PatFrag<(ops node:$a, node:$b), (mul (byte node:$a), node:$b)>;
def mul_bytes : PatFrag<(ops node:$a, node:$b), (mul_byte node:$a, (byte node:$b))>;
def also_byte : PatFrag<(ops node:$a), (byte node:$a)>;
def add_bytes : PatFrags<(ops node:$a, node:$b), [(add (also_byte node:$a), (also_byte node:$b))]>;
let AddedComplexity = 1 in {
  def MUL8 : Op<(ins GPR:$a, GPR:$b), [(set GPR:$d, (mul_bytes GPR:$a, GPR:$b))]>;
  def ADD8 : Op<(ins GPR:$a, GPR:$b), [(set GPR:$d, (add_bytes GPR:$a, GPR:$b))]>;
}

// Memory

def address : ComplexPattern<i32, 2, [{
  let offset = self.operand(node, 1).and_then(|offset| self.constant(offset));
  Some(match offset {
    Some(offset) if self.kind(node) == Some(NodeKind::Add) => {
      [Operand::Value(self.operand(node, 0)?), Operand::Imm(offset)]
    }
    _ => [Operand::Value(node), Operand::Imm(0)],
  })
}]>;

class Load<SDPatternOperator op> : Op<(ins memory:$m), [(set GPR:$d, (op address:$m))]>;
class Store<SDPatternOperator op> : Inst<(outs), (ins GPR:$v, memory:$m), "", [(op GPR:$v, address:$m)]>;
def atomic_load : LoadFrag<load> { let IsAtomic = true; }
def atomic_store : StoreFrag<store> { let IsAtomicOrderingReleaseOrStronger = true; }
def LW : Load<load>;
def LB : Load<sextloadi8>;
def LBU : Load<zextloadi8>;
def LWA : Load<atomic_load>;
def SW : Store<store>;
def SB : Store<truncstorei8>;
def SWA : Store<atomic_store>;

// It has only three bits for the offset.
def tiny : ImmLeaf<i32, [{ (0..8).contains(&imm) }]>;
def LWT : Op<(ins memory:$m)>;
def : Pat<(i32 (load (address GPR:$base, tiny:$offset))), (LWT $base, $offset)> {
  let AddedComplexity = 1;
}

def ADDM : Op<(ins GPR:$a, memory:$m), [(set GPR:$d, (add GPR:$a, (load address:$m)))]>;
def NOTSUBM : Op<(ins GPR:$a, memory:$m), [(set GPR:$d, (not (sub GPR:$a, (load address:$m))))]>;

// Each reads, changes and writes one place. They name its address in three ways.
class Update : Inst<(outs), (ins GPR:$v, memory:$m), "">;
def XORTO : Update;
def ADDTO : Update;
def ANDTO : Update;
def : Pat<(store (xor (i32 (load (address memory:$m))), GPR:$v), (address memory:$m)), (XORTO $v, memory:$m)>;
def : Pat<(store (add (i32 (load address:$m)), GPR:$v), address:$m), (ADDTO $v, address:$m)>;
def : Pat<(store (and (i32 (load (address GPR:$b, i32:$o))), GPR:$v), (address GPR:$b, i32:$o)), (ANDTO $v, $b, $o)>;

foreach n = Padding in foreach op = [udiv, urem] in def : Pat<(op GPR:$a, n), (ADDI $a, 0)>;
