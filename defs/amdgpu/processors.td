// Processors, and what sets them apart.

// Each feature comes with the predicate that asks for it.
multiclass Feature<string name, string description> {
  def Feature # NAME : SubtargetFeature<name, description>;
  def Has # NAME : FeaturePredicate<(all_of !cast<SubtargetFeature>("Feature" # NAME))>;
}

defm Halves         : Feature<"16-bit-insts", "Arithmetic on f16, and two halves to a register">;
defm Packed         : Feature<"vop3p", "Arithmetic on both halves of a register at once">;
defm Sdwa           : Feature<"sdwa", "Operands that are a part of a register">;
defm SdwaScalars    : Feature<"sdwa-scalar", "Scalars and inline constants beside such operands">;
defm ZeroedHighHalf : Feature<"zeroed-high-half", "A 16-bit result clears the rest of its register">;
defm Mad            : Feature<"mad-mac-f32-insts", "A product and a sum in one, each rounded">;
defm Fmac           : Feature<"fmacf32-inst", "An fma that adds to its result">;
defm DivScaleBug    : Feature<"div-scale-bug", "The flag of v_div_scale_f64 cannot be used">;
defm WideBus        : Feature<"vop3-literal", "Two scalars to an instruction, and a literal in any">;
defm AlignedPairs   : Feature<"aligned-vgprs", "A pair of vector registers starts at an even one">;
defm FlatScratch    : Feature<"architected-flat-scratch", "The stack needs no descriptor in s[0:3]">;
defm Minimum        : Feature<"ieee-minimum-maximum-insts", "Minimum and maximum of two">;
defm Minimum3F32    : Feature<"minimum3-maximum3-f32", "Minimum and maximum of three floats">;
defm Minimum3F16    : Feature<"minimum3-maximum3-f16", "Minimum and maximum of three halves">;
defm Minimum3Packed : Feature<"minimum3-maximum3-pkf16", "Minimum and maximum of three pairs">;
defm ScalarFloats   : Feature<"salu-float", "Floating point on the scalar unit">;
defm Forwarding     : Feature<"forwarding-hazards", "Some results come too late for the next instruction">;
defm SplitCounters  : Feature<"split-counters", "A wait instruction for each kind of access">;
defm ScalarWaits    : Feature<"sgpr-waits", "A write to a scalar register must be waited for">;
defm Wave32         : Feature<"wavefrontsize32", "32 lanes, unless 64 are asked for">;
def FeatureWave64   : OptionalFeature<"wavefrontsize64", "64 lanes">;

def IsWave32 : FeaturePredicate<(all_of FeatureWave32, (none_of FeatureWave64))>;
def IsWave64 : FeaturePredicate<(any_of FeatureWave64, (none_of FeatureWave32))>;
def HasOneCounter : FeaturePredicate<(none_of FeatureSplitCounters)>;

defvar Gfx8 = [FeatureHalves, FeatureSdwa, FeatureZeroedHighHalf, FeatureMad];
defvar Gfx9 = [FeatureHalves, FeatureSdwa, FeatureSdwaScalars, FeaturePacked];
defvar Cdna3 = Gfx9 # [FeatureAlignedPairs, FeatureFlatScratch, FeatureForwarding, FeatureFmac];
defvar Gfx12 = [FeatureHalves, FeaturePacked, FeatureWideBus, FeatureFlatScratch, FeatureMinimum,
                FeatureMinimum3F32, FeatureMinimum3F16, FeatureScalarFloats, FeatureSplitCounters,
                FeatureScalarWaits, FeatureWave32, FeatureFmac];

class GPU<list<SubtargetFeature> features> : Processor<NAME, features>;

def tahiti  : GPU<[FeatureDivScaleBug, FeatureMad]>;
def fiji    : GPU<Gfx8>;
def gfx900  : GPU<Gfx9 # [FeatureMad]>;
def gfx942  : GPU<Cdna3>;
def gfx950  : GPU<Cdna3 # [FeatureMinimum3F32, FeatureMinimum3Packed]>;
def gfx1200 : GPU<Gfx12>;
def gfx1201 : GPU<Gfx12>;

// These depend on the function's attributes. In a mixed or dynamic mode, neither holds.
def : SubtargetBound<"crate::denormals::DenormalMode">;
def KeepsDenormals   : Predicate<[{ self.denormals().floats.keeps_all() }]>;
def FlushesDenormals : Predicate<[{ self.denormals().floats.flushes_all() }]>;
