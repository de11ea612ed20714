// The registers that a function may use without saving them, and those that carry its arguments.

def sub0 : SubRegIndex<32>;
def sub1 : SubRegIndex<32, 32>;

// Of every sixteen vector registers from v32 on, the callee must save the last eight.
defvar VectorNumbers = !filter(number, !range(128), !or(!lt(number, 32), !not(!and(number, 8))));
defvar ScalarNumbers = !range(30);

class Pair<string name, Register low, Register high> : Register<name> {
  let SubRegs = [low, high];
  let SubRegIndices = [sub0, sub1];
}

class PairStarts<list<int> numbers, bit aligned> {
  defvar below = !foreach(number, numbers, !sub(number, 1));
  defvar followed = !listremove(numbers, !listremove(numbers, below));
  list<int> Numbers = !filter(low, followed, !not(!and(low, aligned)));
}

// The registers of a bank that have these numbers, and the pairs of them.
class Singles<string bank, list<int> numbers> {
  dag Set = !dag(add, !foreach(number, numbers, !cast<Register>(bank # number)), ?);
}
class Pairs<string bank, list<int> numbers, bit aligned> {
  dag Set = !dag(add, !foreach(low, PairStarts<numbers, aligned>.Numbers,
                               !cast<Register>(bank # low # "_" # !add(low, 1))), ?);
}

multiclass Bank<list<int> numbers, bit aligned> {
  defvar letter = !tolower(NAME);
  foreach number = numbers in def NAME # number : Register<letter # number>;
  foreach low = PairStarts<numbers, aligned>.Numbers in {
    defvar high = !add(low, 1);
    def NAME # low # _ # high : Pair<letter # "[" # low # ":" # high # "]",
                                     !cast<Register>(NAME # low), !cast<Register>(NAME # high)>;
  }
}

defm V : Bank<VectorNumbers, aligned = false>;
defm S : Bank<ScalarNumbers, aligned = true>;
def VCC_LO : Register<"vcc_lo">;
def VCC_HI : Register<"vcc_hi">;
def VCC : Pair<"vcc", VCC_LO, VCC_HI>;

class Registers<list<ValueType> types, dag members> : RegisterClass<"gcn", types, 32, members>;
defvar WordTypes = [i32, f32, v2f16, i16, f16];
defvar PairTypes = [i64, f64, v2i32];
defvar FreeScalars = !range(4, 30);

// The allocator takes the first member that is free.
def Vectors            : Registers<WordTypes, Singles<"V", VectorNumbers>.Set>;
def VectorPairs        : Registers<PairTypes, Pairs<"V", VectorNumbers, false>.Set>;
def AlignedVectorPairs : Registers<PairTypes, Pairs<"V", VectorNumbers, true>.Set>;
def Scalars            : Registers<WordTypes, Singles<"S", FreeScalars>.Set>;
def ScalarPairs        : Registers<PairTypes, Pairs<"S", ScalarNumbers, true>.Set>;
// A bit for each lane.
def Masks32            : Registers<[i1], (add VCC_LO, Scalars)> { let Size = 32; }
def Masks64            : Registers<[i1], (add VCC, Pairs<"S", FreeScalars, true>.Set)> { let Size = 64; }

// v31 and s[4:15] bring a function its place in the grid. `inreg` arguments go in scalar registers.
def VectorArguments      : Registers<WordTypes, (sequence "V%u", 0, 30)>;
def VectorResults        : Registers<WordTypes, (sequence "V%u", 0, 31)>;
def ScalarArguments      : Registers<WordTypes, (sequence "S%u", 16, 29)>;
def FlatScalarArguments  : Registers<WordTypes, (add (sequence "S%u", 0, 3), ScalarArguments)>;

// A shader has no stack and no caller, and returns integers in scalar registers. One is left to move them through.
def ShaderScalars        : Registers<WordTypes, (sequence "S%u", 0, 29)>;
def ScalarResults        : Registers<WordTypes, (sequence "S%u", 0, 28)>;
