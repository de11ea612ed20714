// The versions of PTX and of the hardware. Each has all that the one before it has.

class PtxVersion<int number, list<SubtargetFeature> older>
  : OptionalFeature<"ptx" # number, "", older> {
  defvar digits = !cast<string>(number);
  string Directive = !substr(digits, 0, 1) # "." # !substr(digits, 1);
}

defvar Versions = [40, 41, 42, 43, 50] # !range(60, 66) # !range(70, 79) # !range(80, 89) # [90];

foreach version = Versions in
  def PTX # version : PtxVersion<version, !foreach(older, !filter(other, Versions, !lt(other, version)),
                                                   !cast<SubtargetFeature>("PTX" # older))>;

def HalfUnit   : SubtargetFeature<"half", "Arithmetic on f16 and f16x2">;
def Volta      : SubtargetFeature<"volta", "Generic addresses of parameters", [HalfUnit]>;
def Ampere     : SubtargetFeature<"ampere", "Minimum of halves, and fma on bf16", [Volta]>;
def BfloatUnit : SubtargetFeature<"bfloat", "All arithmetic and conversions on bf16", [Ampere]>;
def Hopper     : SubtargetFeature<"hopper", "Clusters of blocks", [BfloatUnit]>;

// `version` is the first to know the processor.
class SM<SubtargetFeature version, list<SubtargetFeature> features = []>
  : Processor<NAME, !listconcat([version], features)>;

def sm_50  : SM<PTX40>;
def sm_52  : SM<PTX41>;
def sm_53  : SM<PTX42, [HalfUnit]>;
def sm_60  : SM<PTX50, [HalfUnit]>;
def sm_61  : SM<PTX50, [HalfUnit]>;
def sm_62  : SM<PTX50, [HalfUnit]>;
def sm_70  : SM<PTX60, [Volta]>;
def sm_72  : SM<PTX61, [Volta]>;
def sm_75  : SM<PTX63, [Volta]>;
def sm_80  : SM<PTX70, [Ampere]>;
def sm_86  : SM<PTX71, [Ampere]>;
def sm_87  : SM<PTX74, [Ampere]>;
def sm_88  : SM<PTX90, [Ampere]>;
def sm_89  : SM<PTX78, [Ampere]>;
def sm_90  : SM<PTX78, [Hopper]>;
def sm_90a : SM<PTX80, [Hopper]>;

// `a` has what only that processor has, and `f` what its family has.
multiclass Blackwell<SubtargetFeature version, SubtargetFeature family_version = PTX88> {
  def NAME : SM<version, [Hopper]>;
  def a : SM<version, [Hopper]>;
  def f : SM<family_version, [Hopper]>;
}
defm sm_100 : Blackwell<PTX86>;
defm sm_101 : Blackwell<PTX86>;
defm sm_103 : Blackwell<PTX88>;
defm sm_110 : Blackwell<PTX90, PTX90>;
defm sm_120 : Blackwell<PTX87>;
defm sm_121 : Blackwell<PTX88>;

def HasHalf         : FeaturePredicate<(all_of HalfUnit)>;
def HasHalfNeg      : FeaturePredicate<(all_of HalfUnit, PTX60)>;
def HasHalfAbs      : FeaturePredicate<(all_of HalfUnit, PTX65)>;
def IsAmpere        : FeaturePredicate<(all_of Ampere)>;
def HasBfloatExtend : FeaturePredicate<(all_of Ampere, PTX71)>;
def HasBfloat       : FeaturePredicate<(all_of BfloatUnit)>;
def HasWarpSync     : FeaturePredicate<(all_of PTX60)>;
def HasActiveMask   : FeaturePredicate<(all_of PTX62)>;
def HasClusters     : FeaturePredicate<(all_of Hopper)>;
def HasParameterAddresses : FeaturePredicate<(all_of Volta, PTX77)>;

// These depend on the function's attributes.
def : SubtargetBound<"crate::denormals::DenormalMode">;
def FlushesFloats : Predicate<[{ self.denormals().floats.flushes_all() }]>;
def KeepsFloats   : Predicate<[{ !self.denormals().floats.flushes_all() }]>;
def FlushesHalves : Predicate<[{ self.denormals().others.flushes_all() }]>;
def KeepsHalves   : Predicate<[{ !self.denormals().others.flushes_all() }]>;
