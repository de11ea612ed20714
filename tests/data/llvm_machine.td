// A machine written against LLVM's own classes, for comparing the emitters with llvm-tblgen.
// It is for LLVM 19, or for LLVM 22 if LLVM_22 is defined.

include "llvm/Target/Target.td"

def Long : SubtargetFeature<"long", "IsLong", "true", "64-bit words">;
def IsLong : Predicate<"Subtarget->isLong()">;
def HasMultiply : Predicate<"Subtarget->hasMultiply()">;
def Multiply : SubtargetFeature<"mul", "HasMultiply", "true", "", [Long]>;
def Quick : SubtargetFeature<"quick", "IsQuick", "true", "">;
def : ProcessorModel<"plain", NoSchedModel, []>;
def : ProcessorModel<"tuned", NoSchedModel, [Multiply], [Quick]>;
#ifdef LLVM_22
def LongMode : HwMode<[IsLong]>;
#else
def LongMode : HwMode<"+long", [IsLong]>;
#endif
def Word : ValueTypeByHwMode<[DefaultMode, LongMode], [i32, i64]>;

let Namespace = "M" in {
  def low : SubRegIndex<32>;
  def high : SubRegIndex<32, 32>;
  foreach n = 0...11 in foreach bank = ["R", "F", "V"] in def bank # n : Register<bank # n>;
  def FLAGS : Register<"flags">;
  def STATUS : Register<"status"> { let Aliases = [FLAGS]; let HWEncoding = 0x8001; }
  def third : SubRegIndex<32, 64>;
  def front : SubRegIndex<64>;
  def back : SubRegIndex<64, 64>;
  def fourth : ComposedSubRegIndex<back, high>;
  def odd : SubRegIndex<32, 32> {
    let SubRegRanges = SubRegRangeByHwMode<[DefaultMode, LongMode],
                                           [SubRegRange<32, 32>, SubRegRange<64, 64>]>;
  }
}

class Words<dag members> : RegisterClass<"M", [Word], 32, members> {
  let RegInfos = RegInfoByHwMode<[DefaultMode, LongMode], [RegInfo<32, 32, 32>, RegInfo<64, 64, 64>]>;
}
def GPR : Words<(rotl (sequence "R%u", 0, 11), 2)>;
def FPR : RegisterClass<"M", [f32], 32, (sequence "F%u", 11, 0)>;
def VR : RegisterClass<"M", [v4i32, v8i16], 128, (interleave (trunc (sequence "V%u", 0, 11), 5), V9)>;
def Pairs : RegisterTuples<[low, high], [(decimate FPR, 2), (decimate (shl FPR, 1), 2)]>;
def Pair : RegisterClass<"M", [f64], 64, (rotr Pairs, 1)>;
def Triples : RegisterTuples<[low, high, third], [(add FPR), (shl FPR, 1), (shl FPR, 2)]>;
def Quads : RegisterTuples<[front, back], [(add Pairs), (shl Pairs, 1)]>;
def Some : Words<(sub (and GPR, (sequence "R%u", 1, 9, 2)), R3)>;
def Flags : RegisterClass<"M", [i16], 32, (add FLAGS)>;

def immediate : Operand<Word>;
def address : Operand<Word> { let MIOperandInfo = (ops GPR:$base, immediate:$offset); }
def rounding : OperandWithDefaultOps<i32, (ops (i32 7))>;
def at : ComplexPattern<iPTR, 2, "selectAddress", [frameindex]>;
def negated : SDNodeXForm<imm, [{ return negate(N); }]>;
def small : ImmLeaf<Word, [{ return isInt<8>(Imm); }]>;
def small_negative : ImmLeaf<Word, [{ return isInt<8>(-Imm); }], negated>;
def any_right : PatFrags<(ops node:$a, node:$b), [(srl node:$a, node:$b), (sra node:$a, node:$b)]>;
def lone_mul : PatFrag<(ops node:$a, node:$b), (mul node:$a, node:$b), [{ return N->hasOneUse(); }]>;
def compare : SDNode<"M::COMPARE", SDTypeProfile<1, 2, [SDTCisVT<0, i16>, SDTCisSameAs<1, 2>]>>;

class I<dag outputs, dag inputs, list<dag> pattern = []> : Instruction {
  let Namespace = "M";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let Pattern = pattern;
}

multiclass Binary<SDPatternOperator op> {
  def rr : I<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (op GPR:$a, (Word GPR:$b)))]>;
  def ri : I<(outs GPR:$d), (ins GPR:$a, immediate:$b), [(set GPR:$d, (op GPR:$a, small:$b))]>;
  let Constraints = "$a = $d" in
  def rm : I<(outs GPR:$d), (ins GPR:$a, address:$b), [(set GPR:$d, (op GPR:$a, (Word (load at:$b))))]>;
}
defm ADD : Binary<add>;
defm XOR : Binary<xor>;
defm SHR : Binary<any_right>;
defm NONE : Binary<null_frag>;

let Predicates = [HasMultiply] in
def MAC : I<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c),
            [(set GPR:$d, (add (lone_mul GPR:$a, GPR:$b), GPR:$c))]>;
def OR3 : I<(outs GPR:$d), (ins GPR:$a, GPR:$b, immediate:$c),
            [(set GPR:$d, (or (or GPR:$a, (not GPR:$b)), imm:$c))]>;
def WIDE : I<(outs GPR:$l, GPR:$h), (ins GPR:$a, GPR:$b), [(set GPR:$l, GPR:$h, (umullohi GPR:$a, GPR:$b))]>;
def STB : I<(outs), (ins GPR:$v, address:$to), [(truncstorei8 GPR:$v, at:$to)]>;
def FADD : I<(outs FPR:$d), (ins FPR:$a, FPR:$b, rounding:$mode), [(set FPR:$d, (any_fadd FPR:$a, FPR:$b))]>;
def VNOT : I<(outs VR:$d), (ins VR:$a)>;
let Defs = [FLAGS] in def CMP : I<(outs), (ins GPR:$a, GPR:$b), [(set FLAGS, (compare GPR:$a, GPR:$b))]>;
let isPseudo = true, usesCustomInserter = true in
def PICK : I<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (select (Word (setlt GPR:$a, GPR:$b)), GPR:$a, GPR:$b))]>;
let isCall = true in def CALL : I<(outs), (ins GPR:$to, variable_ops)>;
def FENCE : I<(outs), (ins), [(int_donothing)]>;

def twice : OutPatFrag<(ops node:$a), (ADDrr $a, $a)>;
def : Pat<(sub GPR:$a, small_negative:$b), (ADDri $a, small_negative:$b)>;
let AddedComplexity = 3 in def : Pat<(shl GPR:$a, (Word 2)), (twice (twice $a))>;
def : Pat<(f32 (fpround Pair:$a)), (EXTRACT_SUBREG $a, high)>;
def : Pat<(f64 (fpextend FPR:$a)), (REG_SEQUENCE Pair, $a, low, (FADD $a, $a, 1), high)>;
def : Pat<(v8i16 (bitconvert (v4i32 VR:$a))), (v8i16 VR:$a)>;
foreach type = VR.RegTypes in def : Pat<(type (vnot VR:$a)), (VNOT $a)>;

#ifdef LLVM_22
defm : RemapAllTargetPseudoPointerOperands<GPR>;
#endif
def Instructions : InstrInfo;
def M : Target { let InstructionSet = Instructions; let AllowRegisterRenaming = 1; }
