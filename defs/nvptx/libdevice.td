// Which function of NVIDIA's libdevice computes each math operation.

include "tdgen/SearchableTable.td"
include "tdgen/ValueTypes.td"

class MathOp<string mlir_name> {
  string MlirName = mlir_name;
}

// libdevice has only float and double, so narrower types are extended to float for the call.
class LibdeviceCall<MathOp op, ValueType type, bit approximate, string stem, bit has_fast> {
  MathOp Op = op;
  ValueType ValueType = type;
  bit Approximate = approximate;
  bit ExtendedToF32 = !lt(type.Size, 32);
  string Callee = !cond(!eq(type, f64)              : "__nv_" # stem,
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
multiclass Libdevice<string stem = !tolower(NAME), bit fast = false, string dialect = "math"> {
  def NAME : MathOp<dialect # "." # !tolower(NAME)>;
  foreach type = [f16, bf16, f32, f64] in
    foreach approximate = [false, true] in
      def _ # type # !if(approximate, "_afn", "")
          : LibdeviceCall<!cast<MathOp>(NAME), type, approximate, stem, fast>;
}

defm Absf      : Libdevice<"fabs">;
defm Acos      : Libdevice;
defm Acosh     : Libdevice;
defm Asin      : Libdevice;
defm Asinh     : Libdevice;
defm Atan      : Libdevice;
defm Atan2     : Libdevice;
defm Atanh     : Libdevice;
defm Cbrt      : Libdevice;
defm Ceil      : Libdevice;
defm Copysign  : Libdevice;
defm Cos       : Libdevice<fast = true>;
defm Cosh      : Libdevice;
defm Erf       : Libdevice;
defm Exp       : Libdevice<fast = true>;
defm Exp2      : Libdevice;
defm Expm1     : Libdevice;
defm Floor     : Libdevice;
defm Fma       : Libdevice;
defm Fpowi     : Libdevice<"powi">;
defm Log       : Libdevice<fast = true>;
defm Log10     : Libdevice<fast = true>;
defm Log1p     : Libdevice;
defm Log2      : Libdevice<fast = true>;
defm Powf      : Libdevice<"pow", fast = true>;
defm Remf      : Libdevice<"fmod", dialect = "arith">;
defm Round     : Libdevice;
defm Roundeven : Libdevice<"rint">;
defm Rsqrt     : Libdevice;
defm Sin       : Libdevice<fast = true>;
defm Sinh      : Libdevice;
defm Sqrt      : Libdevice;
defm Tan       : Libdevice<fast = true>;
defm Tanh      : Libdevice;
