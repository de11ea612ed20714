// What the rules of every target are written with.

include "../common/nodes.td"

def : SharedLegalizerTypes<"crate::common::legalizer">;
def : HookBound<"crate::select::Questions<<Self as Dag>::Value>">;

// `-mattr` may add one of these to any processor, and no other feature.
class OptionalFeature<string name, string description, list<SubtargetFeature> implies = []>
  : SubtargetFeature<name, description, implies>;

// A guard named like a fast-math flag asks the node for that flag.
foreach flag = ["nnan", "nsz", "arcp", "contract", "afn"] in def flag : Guard;
def one_use : Guard;
// The node's first operand is a constant, and its second is not.
def constant_first : Guard;
// These ask for a constant, and that every lane of it is as they say.
foreach property = ["constant", "undefined", "nan", "not_nan", "zero", "nonzero", "has_exact_inverse"] in
  def property : Guard;

defvar Zero = Float<"0.0">;
defvar MinusZero = Float<"-0.0">;
defvar One = Float<"1.0">;
defvar MinusOne = Float<"-1.0">;
defvar NaN = Float<"NaN">;

// A node with no other user, which a pattern can therefore swallow for free.
class Only<SDNode op> : PatFrag<(ops), (op)> {
  defvar names = !foreach(index, !range(op.TypeProfile.NumOperands), "operand" # index);
  let Operands = !dag(ops, !listsplat(node, !size(names)), names);
  let Fragments = [!setdagop(Operands, op)];
  let HasOneUse = true;
}

// The vectors of any of `lanes`, and the integer as wide as a type.
class VectorsOf<list<ValueType> lanes, list<int> lengths = [2, 3, 4, 8, 16]> {
  list<ValueType> Types = !listflatten(!foreach(lane, lanes,
                                                !foreach(length, lengths, !cast<ValueType>("v" # length # lane))));
}
class BitsOf<ValueType type> { ValueType Type = !cast<ValueType>("i" # type.Size); }

defvar Roundings = [ffloor, fceil, ftrunc, frint, fnearbyint, fround, froundeven];
defvar Arithmetic = [fadd, fsub, fmul, fma, fdiv, fsqrt, fneg, fabs, fminnum, fmaxnum, fminimum,
                     fmaximum, fcopysign];
defvar Conversions = [fpextend, fpround, sint_to_fp, uint_to_fp, fp_to_sint, fp_to_uint, trunc, zext,
                      sext, anyext, fp_to_sint_sat, fp_to_uint_sat, lround, lrint];
defvar OnIntegers = [add, sub, mul, sdiv, udiv, srem, urem, and, or, xor, shl, srl, sra, fshl, fshr, abs,
                     smin, smax, umin, umax, scmp, ucmp, ctpop, ctlz, cttz, bswap, bitreverse, uaddsat,
                     saddsat, usubsat, ssubsat, uadd_overflows, sadd_overflows, usub_overflows,
                     ssub_overflows, umul_overflows, smul_overflows, to_generic, from_generic];
defvar LaneWise = !listconcat(Arithmetic, Roundings, Conversions, OnIntegers, [setcc, select, bitconvert]);

// With no better rule, vectors of the `paired` types are cut into pairs, and all others into lanes.
multiclass VectorFallbacks<list<ValueType> paired> {
  defvar long = VectorsOf<paired, [3, 4, 8, 16]>.Types;
  defvar all = VectorsOf<[i1, i16, i32, i64, f16, bf16, f32, f64]>.Types;
  def InPairs : Split<LaneWise, long, 2>, Fallback;
  def LaneByLane : Scalarize<LaneWise, !listremove(all, long)>, Fallback;
}

// A truth value is widened by choosing between two constants.
def ZeroExtendTruth : Expand<zext, [i16, i32, i64], [Rewrite<(zext $p), [(select $p, 1, 0)]>]>,
  From<[i1]>;
def SignExtendTruth : Expand<sext, [i16, i32, i64], [Rewrite<(sext $p), [(select $p, -1, 0)]>]>,
  From<[i1]>;
def LowestBit : Expand<trunc, [i1], [Rewrite<(trunc $a), [(setcc (and $a, 1), 0, SETNE)]>]>;

include "../common/identities.td"
