// Many patterns that overlap at mixed ranks, so that the order of trying them matters.

include "tdgen/Target.td"
include "padding.td"

foreach n = 0...2 in {
  def F # n : SubtargetFeature<"f" # n>;
  def Has # n : FeaturePredicate<(all_of !cast<SubtargetFeature>("F" # n))>;
}
def Long : HwMode<[Has2]>;
def Word : ValueTypeByHwMode<[DefaultMode, Long], [i32, i64]>;

def R0 : Register<"r0">;
def GPR : RegisterClass<"O", [Word], 32, (add R0)>;
def VR : RegisterClass<"O", [v2i16, v4i8], 32, (add R0)>;
def odd : ImmLeaf<Word, [{ imm & 1 == 1 }]>;
def folded : ComplexPattern<Word, 1, "">;
def checked : PatFrag<(ops node:$a), (ctpop node:$a), [{ false }]>;
def unused : PatFrag<(ops node:$a), (bswap node:$a)> { let HasNoUse = true; }

def atomic_load : SDNode<"atomic_load", ld.TypeProfile, [SDNPHasChain]>;
class Atomic : MemoryFrag<(ops node:$at), (atomic_load node:$at)> { let IsAtomic = true; }
def acquiring : Atomic { let IsAtomicOrderingAcquireOrStronger = true; }
def unreleasing : Atomic { let IsAtomicOrderingReleaseOrStronger = false; }
def monotonic : Atomic { let IsAtomicOrderingMonotonic = true; }
def byte_lanes : LoadFrag<ld> { let ScalarMemoryVT = i8; let IsUnindexed = true; }

// Each has `$b`.
defvar shapes = [(Word GPR:$b), (Word imm:$b), (Word odd:$b), (Word folded:$b), (not GPR:$b),
                 (checked GPR:$b), (unused GPR:$b), (xor GPR:$b, GPR:$a), (zextloadi8 GPR:$b),
                 (acquiring GPR:$b), (unreleasing GPR:$b), (monotonic GPR:$b), (byte_lanes GPR:$b)];
defvar operators = [add, sub, xor];
defvar requirements = [[Has0], [Has1], [Has1, Has0], []<Predicate>];

foreach o = !range(operators) in foreach s = !range(shapes) in foreach twin = [0, 1] in {
  defvar mixed = !srl(!mul(!add(!mul(o, 31), !mul(s, 7), twin), 40503), 5);
  defvar name = "I" # o # "_" # s # "_" # twin;
  def name : Inst<(outs GPR:$d), (ins GPR:$a, unknown:$b), "">;
  def : Pat<(operators[o] GPR:$a, shapes[s]), (!cast<Instruction>(name) $a, $b)> {
    let AddedComplexity = !and(mixed, 3);
    let Predicates = requirements[!and(!srl(mixed, 2), 3)];
  }
}

def ONE : Inst<(outs GPR:$d), (ins), "", [(set GPR:$d, 1)]>;
def ANDN : Inst<(outs VR:$d), (ins VR:$a), "">;
foreach type = [v2i16, v4i8] in def : Pat<(type (xor VR:$a, immAllOnesV)), (ANDN $a)>;
def : Pat<(v2i16 (splat_vector (i16 65535))), (ANDN (v2i16 R0))>;

foreach n = Padding in def : Pat<(Word (udiv srcvalue, n)), (ONE)>;
