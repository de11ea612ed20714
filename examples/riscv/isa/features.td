// The extensions, by the names that `-mattr=+m,+c` takes.

def Zicsr    : SubtargetFeature<"zicsr", "Control and status registers">;
def Zifencei : SubtargetFeature<"zifencei", "A fence for instruction fetches">;
def M        : SubtargetFeature<"m", "Multiplication and division">;
def A        : SubtargetFeature<"a", "Atomic accesses">;
def F        : SubtargetFeature<"f", "Single-precision floating point", [Zicsr]>;
def D        : SubtargetFeature<"d", "Double-precision floating point", [F]>;
def C        : SubtargetFeature<"c", "Compressed instructions">;

// HasM, HasC and so on.
foreach extension = [Zicsr, Zifencei, M, A, F, D, C] in
  def Has # extension : FeaturePredicate<(all_of extension)>;

def : Processor<"rv64gc", [M, A, D, C, Zifencei]>;
