include "tdgen/Legalizer.td"

def HasHalves : Predicate<"true">;
def nsz : Guard;
def pair : SDNode<"two results", SDTypeProfile<2, 1, [SDTCisSameAs<0, 2>, SDTCisVT<1, i1>]>>;

def Otherwise : Widen<[fadd], [f16], f32>, Fallback;
def Native : Legal<[fadd, fmul], [f16]>, When<[HasHalves]>;
def Lanes : Scalarize<[fmul], []>, When<[], unless = [HasHalves]>;
def : Split<[fadd], [v4f16], 2>;
def FromDouble : Libcall<fpround, [f16], "narrow", approximate = "fast \"narrow\"">, From<[f64]>;
def FromFloat : Legal<[fpround], [f16]>, From<[f32]>;
def Steps : Expand<fabs, [f32, f64], [Rewrite<(fabs $a), [(pair:$p $a),
                                                          (select (Result<1> $p), $p, Float<"-inf">)]>]>;
def Sine : SubtargetFeature<"sine">;
def Anonymous : Legal<[fsin], [f32]>, When<[FeaturePredicate<(all_of Sine)>], [Predicate<"1 > 2">]>;

def Second : Combine<(nsz (fadd f32:$a, Float<"0.0">)), (value $a)> { let AfterLegalizing = false; }
def First : Combine<(fsub $a, $a), (bitconvert (i32 0)), [f32]>;
