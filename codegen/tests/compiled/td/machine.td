// A machine with one of everything that the four emitters read.

include "tdgen/Pseudos.td"
include "padding.td"

// Subtargets

def Wide : SubtargetFeature<"wide", "64-bit words">;
def Multiply : SubtargetFeature<"mul">;
def Vector : SubtargetFeature<"vector", "", [Multiply]>;
def Tiny : SubtargetFeature<"tiny">;
def : Processor<"small-1", [Tiny]>;
def : Processor<"big", [Wide, Vector]>;
// LLVM's classes have the further fields that some defs here add.
def : Processor<"tuned", [Tiny]> { list<SubtargetFeature> TuneFeatures = [Vector]; }

def IsWide : FeaturePredicate<(all_of Wide)>;
def HasMultiply : FeaturePredicate<(all_of (any_of Multiply, Wide), (none_of Tiny))>;
def HasVector : Predicate<[{ features.contains(Feature::Vector) }]>;
def Always : Predicate<"">;

def WideMode : HwMode<[IsWide]>;
def NeverMode : HwMode<[]>;
def TinyMode : HwMode<[]> { string Features = "+tiny,-mul"; }
def Word : ValueTypeByHwMode<[DefaultMode, WideMode], [i32, i64]>;

// Registers

def byte : SubRegIndex<8>;
def low : SubRegIndex<32>;
def high : SubRegIndex<32, 32>;
def third : SubRegIndex<32, 64>;
def high_byte : ComposedSubRegIndex<high, byte>;
def upper_pair : SubRegIndex<64, 32> { let CoveringSubRegIndices = [high, third]; }

foreach n = 0...7 in {
  def B # n : Register<"b" # n> { list<string> AltNames = ["a" # n]; }
  def R # n : Register<"r" # n> {
    list<string> AltNames = ["a" # n, "", "arg" # n];
    let HWEncoding = n;
    let SubRegs = [!cast<Register>("B" # n)];
    let SubRegIndices = [byte];
  }
  def F0 # n : Register<"f" # n>;
}
def FLAGS : Register<"flags">;
def STATUS : Register<"status"> { let Aliases = [FLAGS]; }

class Set<dag members> : RegisterClass<"M", [i32], 32, members>;
def GPR : Set<(sequence "R%u", 0, 7)>;
def Pairs : RegisterTuples<[low, high], [(trunc GPR, 3), (shl GPR, 1)], ["p0", "p1", "p2"]>;
def Triples : RegisterTuples<[low, high, third], [(add R0), (add R1), (add R2)]>;
def Pair : RegisterClass<"M", [i64], 64, (add Pairs)>;
def Words : RegisterClass<"M", [Word], 32, (add GPR)>;
def FPR : RegisterClass<"M", [f32, v4i8], 32, (sequence "F%02u", 7, 0, 2)>;
def Flags : Set<(add FLAGS)> { let isAllocatable = false; }

def Joined : Set<(add R3, [R1, R3], (add R0))>;
def Without : Set<(sub GPR, R0, Joined)>;
def Common : Set<(and GPR, Joined)>;
def Left : Set<(rotl Joined, 1)>;
def Right : Set<(rotr Joined, 4)>;
def Thirds : Set<(decimate GPR, 3)>;
def Mixed : Set<(interleave Joined, Thirds, R7)>;

// A bank in which `D0` is `S0` and `S1`, and `Q0` is `D0` and `D1`.
foreach n = 0...1 in {
  def s # n : SubRegIndex<32, !mul(n, 32)>;
  def d # n : SubRegIndex<64, !mul(n, 64)>;
  def q # n : SubRegIndex<128, !mul(n, 128)>;
}
def d2 : ComposedSubRegIndex<q1, d0>;
def d3 : ComposedSubRegIndex<q1, d1>;
def s2 : ComposedSubRegIndex<d1, s0>;

class Whole<list<SubRegIndex> indexes, string bank, int first> : Register<""> {
  let SubRegs = [!cast<Register>(bank # first), !cast<Register>(bank # !add(first, 1))];
  let SubRegIndices = indexes;
}
foreach n = 0...7 in def S # n : Register<"">;
foreach n = 0...3 in def D # n : Whole<[s0, s1], "S", !mul(n, 2)>;
foreach n = 0...1 in def Q # n : Whole<[d0, d1], "D", !mul(n, 2)>;
def QQ : Whole<[q0, q1], "Q", 0>;
// It has 64 bits more than its parts.
def LONG : Whole<[d0, d1], "D", 2>;
def SHADOW : Register<""> { let Aliases = [Q0]; }
def Twins : RegisterTuples<[q0, q1], [(add Q0), (add Q1)]>;
def Runs : RegisterTuples<[d0, d1, d2], [(add D0, D1), (add D1, D2), (add D2, D3)]>;
def Spaced : RegisterTuples<[d0, d2], [(add D0), (add D2)]>;
let isAllocatable = false in {
  let Size = 128 in def Quads : RegisterClass<"M", [untyped], 64, (add Q0, Q1, Spaced)>;
  let Size = 192 in def Longs : RegisterClass<"M", [untyped], 64, (add LONG, Runs)>;
}

class RegInfo<int size, int alignment> { int RegSize = size; int SpillAlignment = alignment; }
class ByMode<list<HwMode> modes, list<RegInfo> infos> : HwModeSelect<modes> {
  list<RegInfo> Objects = infos;
}
def Shorts : RegisterClass<"M", [i16], 16, (add F00)> {
  ByMode RegInfos = ByMode<[DefaultMode, WideMode], [RegInfo<32, 32>, RegInfo<64, 128>]>;
}
def Bytes : RegisterClass<"M", [i8], 8, (add F02)> {
  ByMode RegInfos = ByMode<[DefaultMode], [RegInfo<16, 32>]>;
}

class Span<int size, int offset> { int Size = size; int Offset = offset; }
class Ranges<list<Span> ranges> : HwModeSelect<[WideMode]> { list<Span> Objects = ranges; }
def odd : SubRegIndex<32, 32> { Ranges SubRegRanges = Ranges<[Span<64, 64>]>; }
def odd_byte : ComposedSubRegIndex<odd, byte>;
def anywhere : SubRegIndex<32, -1>;
def any_byte : ComposedSubRegIndex<anywhere, odd>;

// Operands

def address : Operand<i32> {
  let MIOperandInfo = (ops GPR:$base, i32imm:$offset);
  let PrintMethod = "print_address";
}
def shift : OperandWithDefaultOps<i32, (ops (i32 0))>;
def block : Operand<OtherVT>;
def SourceFPR : RegisterOperand<FPR>;

def small : ImmLeaf<i32, [{ (-128..128).contains(&imm) }]>;
def negated : ImmXForm<[{ imm.wrapping_neg() }]>;
def log2 : ImmXForm<[{
  // A comment stays, even with BULK_0;
  imm.trailing_zeros().into()
}]>;
def power_of_two : ImmLeaf<i32, [{ imm > 0 && imm & (imm - 1) == 0 }], log2>;
def unless_seven : SDNodeXForm<imm, [{ Some(operand).filter(|it| *it != Operand::Imm(7)) }]>;

def at : ComplexPattern<i32, 2, [{
  let offset = self.operand(node, 1).and_then(|operand| self.constant(operand));
  match (self.kind(node), offset) {
    (Some(NodeKind::Add), Some(offset)) => {
      Some([Operand::Value(self.operand(node, 0)?), Operand::Imm(offset)])
    }
    _ => Some([Operand::Value(node), Operand::Imm(0)]),
  }
}]>;
def slot : ComplexPattern<i32, 1, [{ (root == node && parent.is_none()).then_some([Operand::Inline(node)]) }],
                          [frameindex], [SDNPWantRoot, SDNPWantParent]>;

def lone_mul : PatFrag<(ops node:$a, node:$b), (mul node:$a, node:$b)> { let HasOneUse = true; }
def either_shift : PatFrags<(ops node:$a, node:$b), [(srl node:$a, node:$b), (sra node:$a, node:$b)]>;
def unequal_or : PatFrag<(ops node:$a, node:$b), (or node:$a, node:$b), [{ operands[0] != operands[1] }]> {
  let PredicateCodeUsesOperands = true;
}
def shared_load : LoadFrag<load> { let AddressSpaces = [3, 4]; let MinAlignment = 4; }

def divrem : SDNode<"divrem", SDTypeProfile<2, 2, [SDTCisInt<0>, SDTCisSameAs<0, 1>,
                                                   SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>]>>;
def compare : SDNode<"compare", SDTypeProfile<1, 2, [SDTCisVT<0, i32>, SDTCisSameAs<1, 2>]>>;
def carry : SDNode<"carry", SDTypeProfile<1, 1, [SDTCisVT<0, i32>, SDTCisVT<1, i32>]>>;
def call : SDNode<"call", SDTypeProfile<0, -1, [SDTCisVT<0, i32>]>, [SDNPHasChain, SDNPVariadic]>;
def int_m_swap : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty], [IntrNoMem]>;

// Instructions

def Alternate : AsmWriter<1>;

class Binary<string name, SDPatternOperator op, DAGOperand last = GPR, dag matched = (i32 GPR:$b)>
    : Inst<(outs GPR:$d), (ins GPR:$a, last:$b), name # "{l} {$a, $b, $d|$d, $a, $b}",
           [(set GPR:$d, (op GPR:$a, matched))]>;

let isCommutable = true, Size = 4 in def ADD : Binary<"add", add>;
def ADDI : Binary<"addi", add, i32imm, (i32 small:$b)>;
def SHLI : Binary<"shli", mul, i32imm, (i32 power_of_two:$b)>;
def MUL : Binary<"mul", mul>, Requires<[HasMultiply, Always]>;
def SHR : Binary<"shr", either_shift>;
def OR : Binary<"or", unequal_or>;
def SWAP : Binary<"swap", int_m_swap, i32imm, (i32 timm:$b)>;
def XOR : Binary<"xor", null_frag>;

def LI : Inst<(outs GPR:$d), (ins i32imm:$n), "li $d, $$${n:hex} \\{x\\} ${:comment}",
              [(set GPR:$d, imm:$n)]>;
def LF : Inst<(outs FPR:$d), (ins f32imm:$n), "lf $d, $n", [(set f32:$d, fpimm:$n)]>;
def SUB : Inst<(outs GPR:$d), (ins GPR:$a, shift:$by, GPR:$b), "sub",
               [(set GPR:$d, (sub GPR:$a, GPR:$b))]>;
def MAC : Inst<(outs GPR:$d), (ins GPR:$sum, GPR:$a, GPR:$b), "mac",
               [(set GPR:$d, (add GPR:$sum, (lone_mul GPR:$a, GPR:$b)))]>, Requires<[HasMultiply]> {
  let Constraints = "$sum = $d, @earlyclobber $d";
}
def AND3 : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, i32imm:$c), "and3",
                [(set GPR:$d, (and (and GPR:$a, GPR:$b), imm:$c))]>;
def DIVREM : Inst<(outs GPR:$r, GPR:$q), (ins GPR:$a, GPR:$b), "divrem",
                  [(set GPR:$q, GPR:$r, (divrem GPR:$a, GPR:$b))]>;
def ABS : Inst<(outs Words:$d), (ins Words:$a), "abs", [(set Words:$d, (abs Words:$a))]>;
let Defs = [FLAGS] in
def CMP : Inst<(outs), (ins GPR:$a, GPR:$b), "cmp", [(set FLAGS, (compare GPR:$a, GPR:$b))]>;
let Uses = [FLAGS] in def ADC : Inst<(outs GPR:$d), (ins), "adc", [(set GPR:$d, (carry FLAGS))]>;
def SLT : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "slt", [(set GPR:$d, (setlt GPR:$a, GPR:$b))]>;
def SEXT : Inst<(outs GPR:$d), (ins GPR:$a), "sext", [(set GPR:$d, (sext_inreg GPR:$a, i8))]>;
def LEA : Inst<(outs GPR:$d), (ins i32imm:$at), "lea", [(set GPR:$d, slot:$at)]>;
def VZERO : Inst<(outs FPR:$d), (ins), "vzero", [(set v4i8:$d, immAllZerosV)]>, Requires<[HasVector]>;
def FNEG : Inst<(outs FPR:$d), (ins SourceFPR:$a), "fneg", [(set f32:$d, (fneg f32:$a))]>;

class Load<SDPatternOperator op>
    : Inst<(outs GPR:$d), (ins address:$at), "ld $d, [$at]", [(set GPR:$d, (op at:$at))]>;
def LD : Load<load>;
def LDB : Load<sextloadi8>;
let AddedComplexity = 1 in def LDS : Load<shared_load>;
def ST : Inst<(outs), (ins GPR:$v, address:$at), "st", [(store GPR:$v, at:$at)]>;
def ADDM : Inst<(outs GPR:$d), (ins GPR:$a, address:$at), "addm",
                [(set GPR:$d, (add GPR:$a, (load at:$at)))]>;
let isBranch = true in def JMP : Inst<(outs), (ins block:$to), "jmp $to", [(br bb:$to)]>;
let isCall = true in def CALL : Inst<(outs), (ins GPR:$to, variable_ops), "call", [(call GPR:$to)]>;

def twice : OutPatFrag<(ops node:$a), (ADD node:$a, node:$a)>;
def : Pat<(sub GPR:$a, small:$b), (ADDI $a, (negated imm:$b))>;
def ZeroFromXor : Pat<(xor GPR:$a, GPR:$a), (LI 0)>;
def : Pat<(not GPR:$a), (SUB (LI -1), $a)>;
def : Pat<(shl GPR:$a, (i32 2)), (twice (twice $a))>;
def : Pat<(rotl GPR:$a, (i32 imm:$b)), (SWAP $a, (unless_seven imm:$b))>;
def : Pat<(i32 (trunc Pair:$a)), (EXTRACT_SUBREG $a, low)>;
def : Pat<(i64 (zext GPR:$a)), (REG_SEQUENCE Pair, $a, low, (LI 0), high)>;
def : Pat<(v4i8 (bitconvert (f32 FPR:$a))), (v4i8 FPR:$a)>;
def : Pat<(i32 (ctpop srcvalue)), (SUB zero_reg, R0)>;
def : Pat<(v4i8 (build_vector (i32 undef), (i32 undef))), (IMPLICIT_DEF)>;

foreach n = Padding in {
  def PAD # n : Register<"">;
  def PADDING # n : Inst<(outs GPR:$d), (ins), "padding " # n>;
  foreach op = [udiv, urem, srem] in def : Pat<(op (i32 srcvalue), n), (!cast<Instruction>("PADDING" # n))>;
}
