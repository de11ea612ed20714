// The intrinsics that stand for one arithmetic instruction each. libdevice is written with them.

// `mnemonic $d, $a, ...`.
multiclass Operation<string name, string mnemonic, Type result, list<Type> sources> {
  defvar names = !foreach(index, !range(sources), SourceNames[index]);
  defm "" : Builtin<name, mnemonic # " $d, $" # !interleave(names, ", $") # ";", [result], sources>;
}

// With and without `.ftz`, which goes where each text has a `%`. The function's mode has no say.
multiclass EitherWay<string name, string mnemonic, Type result, list<Type> sources> {
  foreach ftz = ["", ".ftz"] in
    defm "" : Operation<!subst("%", ftz, name), !subst("%", ftz, mnemonic), result, sources>;
}

// `stem.f` and `stem.ftz.f` on floats, and `stem.d` on doubles.
multiclass OnFloatsAndDoubles<string stem, int count, string mnemonic = stem, bit converts = false> {
  defm "" : EitherWay<stem # "%.f", mnemonic # "%.f32" # !if(converts, ".f32", ""), F32, !listsplat(F32, count)>;
  defm "" : Operation<stem # ".d", mnemonic # ".f64" # !if(converts, ".f64", ""), F64, !listsplat(F64, count)>;
}

// How the name of a conversion spells an integer.
class Whole<string letters, Type type> {
  string Letters = letters;
  Type Type = type;
}

foreach rounding = [".rn", ".rz", ".rm", ".rp"] in {
  foreach op = ["rcp", "sqrt"] in defm "" : OnFloatsAndDoubles<op # rounding, 1>;
  foreach op = ["add", "mul", "div"] in defm "" : OnFloatsAndDoubles<op # rounding, 2>;
  defm "" : OnFloatsAndDoubles<"fma" # rounding, 3>;

  defm "" : EitherWay<"d2f" # rounding # "%", "cvt" # rounding # "%.f32.f64", F32, [F64]>;
  foreach whole = [Whole<"i", S32>, Whole<"ui", U32>, Whole<"ll", S64>, Whole<"ull", U64>] in {
    defvar type = whole.Type;
    defm "" : EitherWay<"f2" # whole.Letters # rounding # "%", "cvt" # rounding # "i%." # type.Name # ".f32", type, [F32]>;
    defm "" : Operation<"d2" # whole.Letters # rounding, "cvt" # rounding # "i." # type.Name # ".f64", type, [F64]>;
    defm "" : Operation<whole.Letters # "2f" # rounding, "cvt" # rounding # ".f32." # type.Name, F32, [type]>;
    defm "" : Operation<whole.Letters # "2d" # rounding, "cvt" # rounding # ".f64." # type.Name, F64, [type]>;
    if !eq(rounding, ".rn") then
      defm "" : Operation<"mulhi." # whole.Letters, "mul.hi." # type.Name, type, [type, type]>;
  }
}

defm "" : OnFloatsAndDoubles<"fmin", 2, "min">;
defm "" : OnFloatsAndDoubles<"fmax", 2, "max">;
defm "" : OnFloatsAndDoubles<"rsqrt.approx", 1>;
defm "" : OnFloatsAndDoubles<"floor", 1, "cvt.rmi", converts = true>;
defm "" : OnFloatsAndDoubles<"ceil", 1, "cvt.rpi", converts = true>;
defm "" : OnFloatsAndDoubles<"trunc", 1, "cvt.rzi", converts = true>;
// Unlike `llvm.round`, it takes a tie to the even side.
defm "" : OnFloatsAndDoubles<"round", 1, "cvt.rni", converts = true>;

foreach op = ["sqrt", "sin", "cos", "lg2"] in
  defm "" : EitherWay<op # ".approx%.f", op # ".approx%.f32", F32, [F32]>;
defm "" : EitherWay<"ex2.approx%.f32", "ex2.approx%.f32", F32, [F32]>;
defm "" : EitherWay<"div.approx%.f", "div.approx%.f32", F32, [F32, F32]>;
defm "" : EitherWay<"fabs%.f32", "abs%.f32", F32, [F32]>;
defm "" : Operation<"fabs.f64", "abs.f64", F64, [F64]>;
defm "" : EitherWay<"saturate%.f", "cvt%.sat.f32.f32", F32, [F32]>;
defm "" : EitherWay<"f2h.rn%", "cvt.rn%.f16.f32", B16, [F32]>;
foreach type = [F32, F64] in
  defm "" : Operation<"rcp.approx.ftz." # !if(!eq(type, F32), "f", "d"), "rcp.approx.ftz." # type.Name, type, [type]>;

defm "" : Operation<"prmt", "prmt.b32", B32, [B32, B32, B32]>;
defm "" : Operation<"sad.i", "sad.s32", S32, [S32, S32, S32]>;
defm "" : Operation<"sad.ui", "sad.u32", U32, [U32, U32, U32]>;
defm "" : Operation<"mul24.i", "mul24.lo.s32", S32, [S32, S32]>;
defm "" : Operation<"mul24.ui", "mul24.lo.u32", U32, [U32, U32]>;

// The words of a double.
defm "" : Builtin<"lohi.i2d", "mov.b64 $d, \\{$a, $b\\};", [F64], [B32, B32]>;
defm "" : Builtin<"d2i.lo", "\\{ .reg .b32 other; mov.b64 \\{$d, other\\}, $a; \\}", [B32], [F64]>;
defm "" : Builtin<"d2i.hi", "\\{ .reg .b32 other; mov.b64 \\{other, $d\\}, $a; \\}", [B32], [F64]>;

// The bits of a half, as a float.
def int_convert_from_fp16_f32 : DefaultAttrsIntrinsic<[llvm_float_ty], [llvm_i16_ty], [IntrNoMem]>;
def FLOAT_FROM_BITS : Inst<(outs Words:$d), (ins Shorts:$a), "cvt.f32.f16 $d, $a;",
                           [(set f32:$d, (int_convert_from_fp16_f32 i16:$a))]>;
