// Which function of NVIDIA's libdevice computes each math operation.

include "tdgen/SearchableTable.td"

def WithInteger : SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisFP<0>, SDTCisVT<2, i32>]>;

class MathOp<string mlir_name, string c_name, string ir_name, SDTypeProfile profile>
  : SDNode<mlir_name, profile> {
  string MlirName = mlir_name;
  // The function for double in C's library. That for float ends in `f`.
  string CName = c_name;
  // Its instruction or intrinsic in IR, or "" if there is none.
  string IrName = ir_name;
  int Operands = profile.NumOperands;
  bit TakesInteger = !eq(profile, WithInteger);
}

// libdevice has only float and double, so narrower types are extended to float for the call.
class LibdeviceCall<MathOp op, ValueType type, bit approximate, string stem, bit has_fast> {
  MathOp Op = op;
  ValueType ValueType = type;
  bit Approximate = approximate;
  bit ExtendedToF32 = !lt(type.Size, 32);
  string Callee = !cond(!eq(type, f64) : "__nv_" # stem,
                        !and(approximate, has_fast) : "__nv_fast_" # stem # "f",
                        true                        : "__nv_" # stem # "f");
}

def LibdeviceCalls : GenericTable {
  let FilterClass = "LibdeviceCall";
  let Fields = ["Op", "ValueType", "Approximate", "Callee", "ExtendedToF32"];
  let PrimaryKey = ["Op", "ValueType", "Approximate"];
  let PrimaryKeyName = "libdeviceCall";
}

// `stem` is the C name of the function. A `fast` one also has a less exact version for float.
multiclass Libdevice<SDTypeProfile profile = SDTFPUnaryOp, string stem = !tolower(NAME),
                     string ir = "llvm." # stem, bit fast = false, string dialect = "math"> {
  def NAME : MathOp<dialect # "." # !tolower(NAME), stem, ir, profile>;
  defvar op = !cast<MathOp>(NAME);
  foreach type = [f16, bf16, f32, f64] in
    foreach approximate = [false, true] in
      def _ # type # !if(approximate, "_afn", "") : LibdeviceCall<op, type, approximate, stem, fast>;
  foreach type = [f32, f64] in
    def _call_ # type : Libcall<op, [type], !cast<LibdeviceCall>(NAME # "_" # type).Callee,
                                !cast<LibdeviceCall>(NAME # "_" # type # "_afn").Callee>;
}

defm Absf      : Libdevice<stem = "fabs">;
defm Acos      : Libdevice;
defm Acosh     : Libdevice<ir = "">;
defm Asin      : Libdevice;
defm Asinh     : Libdevice<ir = "">;
defm Atan      : Libdevice;
defm Atan2     : Libdevice<SDTFPBinOp>;
defm Atanh     : Libdevice<ir = "">;
defm Cbrt      : Libdevice<ir = "">;
defm Ceil      : Libdevice;
defm Copysign  : Libdevice<SDTFPBinOp>;
defm Cos       : Libdevice<fast = true>;
defm Cosh      : Libdevice;
defm Erf       : Libdevice<ir = "">;
defm Exp       : Libdevice<fast = true>;
defm Exp2      : Libdevice;
defm Expm1     : Libdevice<ir = "">;
defm Floor     : Libdevice;
defm Fma       : Libdevice<SDTFPTernaryOp>;
defm Fpowi     : Libdevice<WithInteger, "powi">;
defm Log       : Libdevice<fast = true>;
defm Log10     : Libdevice<fast = true>;
defm Log1p     : Libdevice<ir = "">;
defm Log2      : Libdevice<fast = true>;
defm Powf      : Libdevice<SDTFPBinOp, "pow", fast = true>;
defm Remf      : Libdevice<SDTFPBinOp, "fmod", ir = "frem", dialect = "arith">;
defm Round     : Libdevice;
defm Roundeven : Libdevice<stem = "rint", ir = "llvm.roundeven">;
defm Rsqrt     : Libdevice<ir = "">;
defm Sin       : Libdevice<fast = true>;
defm Sinh      : Libdevice;
defm Sqrt      : Libdevice;
defm Tan       : Libdevice<fast = true>;
defm Tanh      : Libdevice;

defvar MathOps = !instances<MathOp>();
def CallThroughF32 : Widen<MathOps, [f16, bf16], f32>, Fallback;
def CallLaneByLane : Scalarize<MathOps, VectorsOf<[f16, bf16, f32, f64]>.Types>, Fallback;

// Rounded to float and then again, it could land on the wrong side of a tie.
def FmaOfHalves : Expand<Fma, [f16, bf16] # VectorsOf<[f16, bf16]>.Types,
                         [Rewrite<(Fma $a, $b, $c), [(fma $a, $b, $c)]>]>;
