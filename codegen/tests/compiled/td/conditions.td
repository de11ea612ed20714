// Conditions and orders that the oracle's machine has no use for.

include "tdgen/Target.td"
include "padding.td"

def R0 : Register<"r0">;
def Is64 : SubtargetFeature<"64">;
def Wide : HwMode<[FeaturePredicate<(all_of Is64)>]>;
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def GPR : RegisterClass<"M", [i32], 32, (add R0)>;
def Mixed : RegisterClass<"M", [i8, i16, i32], 32, (add R0)>;
def XPR : RegisterClass<"M", [Word], 32, (add R0)>;
class Unary : Inst<(outs GPR:$d), (ins GPR:$a), "">;

// Of equal rank, a pattern that depends on the mode comes last, wherever it is written.
def BYMODE : Inst<(outs XPR:$d), (ins XPR:$a), "", [(set XPR:$d, (ctpop XPR:$a))]>;
def FIXED : Unary;
def : Pat<(ctpop GPR:$a), (FIXED $a)>;

// Regrouped, but not reordered.
def join : SDNode<"join", SDTIntBinOp, [SDNPAssociative]>;
def JOIN3 : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c), "">;
def : Pat<(join (join GPR:$a, (i32 (abs GPR:$b))), GPR:$c), (JOIN3 $a, $b, $c)>;

// The cast in the fragment decides among the types of the class.
def sext16 : PatFrag<(ops node:$a), (sext (i16 node:$a))>;
def SEXT16 : Inst<(outs GPR:$d), (ins Mixed:$a), "", [(set GPR:$d, (sext16 Mixed:$a))]>;

// It has neither `IsLoad` nor `IsStore`.
def aligned : MemoryFrag<(ops node:$p), (ld node:$p)> { let MinAlignment = 4; }
def ALIGNED : Inst<(outs GPR:$d), (ins GPR:$p), "", [(set GPR:$d, (aligned GPR:$p))]>;

// The load is only looked at, and stays to be selected.
def SWAP : Unary;
def : Pat<(bswap (i32 (ld:$whole (i32 srcvalue)))), (SWAP $whole)>;

// An instruction in a default operand needs its feature too.
def ZERO : Inst<(outs GPR:$d), (ins), "">, Requires<Wide.Predicates>;
def zero : OperandWithDefaultOps<i32, (ops (ZERO))>;
def REVERSE : Inst<(outs GPR:$d), (ins GPR:$a, zero:$z), "", [(set GPR:$d, (bitreverse GPR:$a))]>;

def BYTE : Inst<(outs GPR:$d), (ins i8imm:$a, i1imm:$b), "">;
def : Pat<(i32 (undef)), (BYTE 255, 1)>;

// The second pattern's variant is no repeat of the first, which needs one value twice.
def PAIR : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "">;
def : Pat<(mulhs GPR:$a, (i32 (abs GPR:$a))), (FIXED $a)>;
def : Pat<(mulhs (i32 (abs GPR:$b)), GPR:$a), (PAIR $a, $b)>;

def F0 : Register<"f0">;
def FPR : RegisterClass<"M", [f32], 32, (add F0)>;
def MOVE : Inst<(outs FPR:$d), (ins GPR:$a), "", [(set FPR:$d, (bitconvert GPR:$a))]>;
def MOVEBACK : Inst<(outs GPR:$d), (ins FPR:$a), "">;
def : Pat<(i32 (bitconvert FPR:$a)), (MOVEBACK $a)>;

foreach n = Padding in foreach op = [udiv, urem] in def : Pat<(op GPR:$a, n), (FIXED $a)>;
