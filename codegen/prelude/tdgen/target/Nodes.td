// The common operations, under the names that LLVM's patterns give them.

// A node whose opcode is its own name.
multiclass Nodes<list<string> names, SDTypeProfile profile, list<SDNodeProperty> properties = []> {
  foreach name = names in def name : SDNode<name, profile, properties>;
}

// One result, and operands of its type.
class __UniformProfile<int operands, list<SDTypeConstraint> constraints = []>
  : SDTypeProfile<1, operands, !listconcat(
    !foreach(operand, !range(operands), SDTCisSameAs<0, !add(operand, 1)>), constraints)>;

// One result, and one operand with as many lanes.
class __ConversionProfile<list<SDTypeConstraint> constraints>
  : SDTypeProfile<1, 1, !listconcat(constraints, [SDTCisSameNumEltsAs<0, 1>])>;

def SDTIntUnaryOp : __UniformProfile<1, [SDTCisInt<0>]>;
def SDTIntBinOp : __UniformProfile<2, [SDTCisInt<0>]>;
def SDTFPUnaryOp : __UniformProfile<1, [SDTCisFP<0>]>;
def SDTFPBinOp : __UniformProfile<2, [SDTCisFP<0>]>;
def SDTFPTernaryOp : __UniformProfile<3, [SDTCisFP<0>]>;
def SDTNone : SDTypeProfile<0, 0, []>;

// Leaves. `timm` is a constant that must stay one, and never goes into a register.
def timm : SDNode<"timm", imm.TypeProfile>;
defm "" : Nodes<["undef"], SDTypeProfile<1, 0, []>>;
defm "" : Nodes<["bb"], SDTypeProfile<1, 0, [SDTCisVT<0, OtherVT>]>>;
defm "" : Nodes<["frameindex", "globaladdr", "tframeindex", "tglobaladdr", "texternalsym"],
                SDTypeProfile<1, 0, [SDTCisPtrTy<0>]>>;

// Integers
defm "" : Nodes<["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"], SDTIntBinOp,
                [SDNPCommutative, SDNPAssociative]>;
defm "" : Nodes<["mulhs", "mulhu"], SDTIntBinOp, [SDNPCommutative]>;
defm "" : Nodes<["sub", "sdiv", "udiv", "srem", "urem"], SDTIntBinOp>;
defm "" : Nodes<["shl", "sra", "srl", "rotl", "rotr"],
                SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisInt<0>, SDTCisInt<2>]>>;
defm "" : Nodes<["abs", "bitreverse", "bswap", "ctlz", "ctpop", "cttz"], SDTIntUnaryOp>;

def not : PatFrag<(ops node:$a), (xor node:$a, -1)>;
def ineg : PatFrag<(ops node:$a), (sub 0, node:$a)>;

// Floats
defm "" : Nodes<["fadd", "fmul"], SDTFPBinOp, [SDNPCommutative]>;
defm "" : Nodes<["fminnum", "fmaxnum", "fminimum", "fmaximum"], SDTFPBinOp,
                [SDNPCommutative, SDNPAssociative]>;
defm "" : Nodes<["fsub", "fdiv", "frem", "fpow"], SDTFPBinOp>;
defm "" : Nodes<["fma"], SDTFPTernaryOp, [SDNPCommutative]>;
defm "" : Nodes<["fneg", "fabs", "fsqrt", "fsin", "fcos", "fexp2", "flog2", "fcanonicalize", "ffloor",
                 "fceil", "ftrunc", "frint", "fnearbyint", "fround", "froundeven"], SDTFPUnaryOp>;
defm "" : Nodes<["fcopysign"], SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisFP<0>, SDTCisFP<2>]>>;

// Conversions
defm "" : Nodes<["sext", "zext", "anyext"],
                __ConversionProfile<[SDTCisInt<0>, SDTCisInt<1>, SDTCisOpSmallerThanOp<1, 0>]>>;
defm "" : Nodes<["trunc"],
                __ConversionProfile<[SDTCisInt<0>, SDTCisInt<1>, SDTCisOpSmallerThanOp<0, 1>]>>;
defm "" : Nodes<["fpextend"],
                __ConversionProfile<[SDTCisFP<0>, SDTCisFP<1>, SDTCisOpSmallerThanOp<1, 0>]>>;
defm "" : Nodes<["fpround"],
                __ConversionProfile<[SDTCisFP<0>, SDTCisFP<1>, SDTCisOpSmallerThanOp<0, 1>]>>;
defm "" : Nodes<["sint_to_fp", "uint_to_fp"], __ConversionProfile<[SDTCisFP<0>, SDTCisInt<1>]>>;
defm "" : Nodes<["fp_to_sint", "fp_to_uint"], __ConversionProfile<[SDTCisInt<0>, SDTCisFP<1>]>>;
defm "" : Nodes<["bitconvert"], SDTypeProfile<1, 1, []>>;
defm "" : Nodes<["sext_inreg"], SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisInt<0>,
                                                     SDTCisVT<2, OtherVT>, SDTCisVTSmallerThanOp<2, 1>]>>;

// Vectors
defm "" : Nodes<["build_vector"], SDTypeProfile<1, -1, [SDTCisVec<0>]>>;
defm "" : Nodes<["splat_vector"], SDTypeProfile<1, 1, [SDTCisEltOfVec<1, 0>]>>;
defm "" : Nodes<["extractelt"], SDTypeProfile<1, 2, [SDTCisEltOfVec<0, 1>, SDTCisInt<2>]>>;
defm "" : Nodes<["insertelt"],
                SDTypeProfile<1, 3, [SDTCisSameAs<0, 1>, SDTCisEltOfVec<2, 0>, SDTCisInt<3>]>>;

// Comparisons
defm "" : Nodes<["setcc"],
                SDTypeProfile<1, 3, [SDTCisInt<0>, SDTCisSameAs<1, 2>, SDTCisVT<3, OtherVT>]>>;
defm "" : Nodes<["select"],
                SDTypeProfile<1, 3, [SDTCisInt<1>, SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>]>>;

// `SETLT` is a condition code, and `(setlt $a, $b)` the comparison. With `o` it is false for a NaN.
// With `u` it is true for a NaN, or unsigned for integers.
multiclass __Comparison<string code_name> {
  def !toupper(code_name) : CondCode;
  def code_name : PatFrag<(ops node:$a, node:$b),
                          (setcc node:$a, node:$b, !cast<CondCode>(!toupper(code_name)))>;
}
foreach kind = ["", "o", "u"] in
  foreach relation = ["eq", "ne", "lt", "le", "gt", "ge"] in
    defm "" : __Comparison<"set" # kind # relation>;
defm "" : __Comparison<"seto">;
defm "" : __Comparison<"setuo">;

// Control
defm "" : Nodes<["br"], SDTypeProfile<0, 1, [SDTCisVT<0, OtherVT>]>, [SDNPHasChain]>;
defm "" : Nodes<["brcond"], SDTypeProfile<0, 2, [SDTCisInt<0>, SDTCisVT<1, OtherVT>]>,
                [SDNPHasChain]>;
defm "" : Nodes<["brind"], SDTypeProfile<0, 1, [SDTCisPtrTy<0>]>, [SDNPHasChain]>;
defm "" : Nodes<["trap"], SDTNone, [SDNPHasChain, SDNPSideEffect]>;
