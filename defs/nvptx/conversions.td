// `cvt`: between floats, between floats and integers, and to whole numbers.

// `cvt` flushes only an f32 that it reads, or one that it makes of another float.
multiclass Convert<SDNode op, string rounding, On results, On sources> {
  defvar predicates = results.Predicates # sources.Predicates;
  foreach to = results.Types in
    foreach from = sources.Types in {
      defvar flushes = !if(!eq(to, F32), from.VT.isFP, !and(!eq(from, F32), !ne(op, fpround)));
      defm "" : Forms<"cvt" # rounding # "%." # to.Name # "." # from.Name, op, to, [from],
                      !if(flushes, FloatModes, NeverFlushes), predicates>;
    }
  def : Legal<[op], results.VTs>, From<sources.VTs>, When<predicates>;
}

defvar Half = On<[F16]>;
defvar Single = On<[F32]>;
defvar Double = On<[F64]>;
defvar Bfloat = On<[BF16], [HasBfloat]>;

defm "" : Convert<fpextend, "", Floats, Half>;
defm "" : Convert<fpextend, "", Double, Single>;
defm "" : Convert<fpextend, "", Single, On<[BF16], [HasBfloatExtend]>>;
defm "" : Convert<fpextend, "", Double, Bfloat>;
defm "" : Convert<fpround, ".rn", Half, Floats>;
defm "" : Convert<fpround, ".rn", Single, Double>;
defm "" : Convert<fpround, ".rn", On<[BF16], [IsAmpere]>, Single>;
defm "" : Convert<fpround, ".rn", Bfloat, Double>;

foreach float = [Half, Single, Double, Bfloat] in {
  defm "" : Convert<sint_to_fp, ".rn", float, Signed>;
  defm "" : Convert<uint_to_fp, ".rn", float, Unsigned>;
  defm "" : Convert<fp_to_sint, ".rzi", Signed, float>;
  defm "" : Convert<fp_to_uint, ".rzi", Unsigned, float>;
  defm "" : Convert<ffloor, ".rmi", float, float>;
  defm "" : Convert<fceil, ".rpi", float, float>;
  defm "" : Convert<ftrunc, ".rzi", float, float>;
  defm "" : Convert<froundeven, ".rni", float, float>;
}

// PTX has no rounding mode to follow, and no exceptions to raise.
foreach op = [frint, fnearbyint] in
  def op # IsRoundEven : Expand<op, [], [Rewrite<(op $a), [(froundeven $a)]>]>;

// No mode rounds ties away from zero. Adding a half would itself round where `$a` is small or whole.
multiclass RoundAway<ValueType type, string all_whole> {
  def NAME : Expand<fround, [type], [Rewrite<(fround $a), [
    (fabs:$size $a),
    (ftrunc:$nearest (fadd $a, (fcopysign Float<"0.5">, $a))),
    (select (i1 (setcc $size, Float<"0.5">, SETOLT)), (ftrunc $a),
            (select (i1 (setcc $size, Float<all_whole>, SETOGT)), $a, $nearest))]>]>;
}
defm RoundFloat : RoundAway<f32, "8388608">;
defm RoundDouble : RoundAway<f64, "4503599627370496">;

foreach narrow = [0, 1] in
  foreach wide = !range(!add(narrow, 1), 3) in {
    defm "" : Convert<sext, "", On<[Signed.Types[wide]]>, On<[Signed.Types[narrow]]>>;
    defm "" : Convert<zext, "", On<[Unsigned.Types[wide]]>, On<[Unsigned.Types[narrow]]>>;
    defm "" : Convert<trunc, "", On<[Unsigned.Types[narrow]]>, On<[Unsigned.Types[wide]]>>;
  }

// `cvt` keeps to the range of its result, but does not make 0 of every NaN.
class Saturating<SDNode op, SDNode plain>
  : Expand<op, Bits.VTs, [Rewrite<(op $a), [(select (i1 (setcc $a, $a, SETUO)), 0, (plain $a))]>]>;
def SignedSaturating : Saturating<fp_to_sint_sat, fp_to_sint>;
def UnsignedSaturating : Saturating<fp_to_uint_sat, fp_to_uint>;

def RoundToInteger : Unary<lround, Bits.VTs, (fp_to_sint (fround $a))>;
def NearestInteger : Unary<lrint, Bits.VTs, (fp_to_sint (froundeven $a))>;

// Truth values

multiclass FromTruth<SDNode op, SDNode extend, Float true_value> {
  defvar cases = [Rewrite<(op $p), [(op (i32 (extend $p)))]>];
  def OfComparison : Combine<(op (setcc:$p $a, $b, $cc)), (select $p, true_value, Zero),
                             [f16, bf16, f32, f64]>;
  def NAME : Expand<op, [f16, f32, f64], cases>, From<[i1]>;
  def ToBfloat : Expand<op, [bf16], cases>, From<[i1]>, When<[HasBfloat]>;
}
defm SignedFromTruth : FromTruth<sint_to_fp, sext, MinusOne>;
defm UnsignedFromTruth : FromTruth<uint_to_fp, zext, One>;

// Only what rounds to `false` or to `true` has a result at all.
class ToTruth<SDNode op, CondCode beyond, Float true_value>
  : Expand<op, [i1], [Rewrite<(op $a), [(setcc $a, true_value, beyond)]>]>;
def SignedToTruth : ToTruth<fp_to_sint, SETOLE, MinusOne>;
def UnsignedToTruth : ToTruth<fp_to_uint, SETOGE, One>;
