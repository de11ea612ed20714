// The names of the calling convention: `a0` for `x10`.
def ABI : RegAltNameIndex;

class Reg<string prefix, int number, list<string> names>
  : Register<prefix # number>, HasAltNames<[ABI], names> {
  let HWEncoding = number;
}

defvar integer_names = [
  "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1", "a0", "a1", "a2", "a3", "a4", "a5",
  "a6", "a7", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6"];
defvar float_names = [
  "ft0", "ft1", "ft2", "ft3", "ft4", "ft5", "ft6", "ft7", "fs0", "fs1", "fa0", "fa1", "fa2", "fa3",
  "fa4", "fa5", "fa6", "fa7", "fs2", "fs3", "fs4", "fs5", "fs6", "fs7", "fs8", "fs9", "fs10",
  "fs11", "ft8", "ft9", "ft10", "ft11"];

// `s0` is also the frame pointer.
foreach n = 0...31 in def X # n : Reg<"x", n, !if(!eq(n, 8), ["s0", "fp"], [integer_names[n]])>;
foreach n = 0...31 in def F # n : Reg<"f", n, [float_names[n]]>;

class Integers<dag members> : RegisterClass<"RISCV", [i64], 64, members>;
class Floats<dag members> : RegisterClass<"RISCV", [f64, f32], 64, members>;

def GPR : Integers<(sequence "X%u", 0, 31)>;
def FPR : Floats<(sequence "F%u", 0, 31)>;

// Compressed instructions take subsets. A field of three bits holds the low bits of a register's
// number, which is enough to tell 8 to 15 apart.
def GPRC      : Integers<(sequence "X%u", 8, 15)>;
def FPRC      : Floats<(sequence "F%u", 8, 15)>;
def GPRNoZero : Integers<(sub GPR, X0)>;
def GPRNoSP   : Integers<(sub GPR, X2)>;
// An operand that can be only one register needs no field.
def SP        : Integers<(add X2)>;
