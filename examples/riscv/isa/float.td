// F and D. A multiclass states each instruction once for both precisions.

class Precision<string letter, bits<2> format, Predicate extension> {
  string Letter = letter;
  bits<2> Format = format;
  Predicate Extension = extension;
}

def Single : Precision<"s", 0b00, HasF>;
def Double : Precision<"d", 0b01, HasD>;

class FloatOp<Precision precision, bits<5> funct5, bits<3> funct3, dag outputs, dag inputs,
              string mnemonic, string operands>
  : Op<outputs, inputs, mnemonic, operands>, RType<{ funct5, precision.Format{1...0} }, funct3, OP_FP>,
    Requires<[precision.Extension]>;

// An operation that has its rounding mode in the place of `funct3`.
class Rounded<Precision precision, bits<5> funct5, dag outputs, dag inputs, string mnemonic,
              string operands>
  : FloatOp<precision, funct5, 0, outputs, !con(inputs, (ins RoundingMode:$rm)), mnemonic,
            operands # ", $rm"> {
  bits<3> rm;
  let Inst{14...12} = rm;
}

multiclass Arithmetic<Precision precision, string mnemonic, bits<5> funct5> {
  def "" : Rounded<precision, funct5, (outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2), mnemonic,
                   "$rd, $rs1, $rs2">;
  def : Alias<mnemonic, "$rd, $rs1, $rs2", (!cast<Instruction>(NAME) $rd, $rs1, $rs2, DYN)>;
}

// `rs2` tells what it converts from or to. One that is always exact is written without `rne`.
multiclass Unary<Precision precision, string mnemonic, bits<5> funct5, bits<5> variant,
                 RegisterClass to, RegisterClass from, NamedValue unwritten = DYN> {
  let rs2 = variant in
  def "" : Rounded<precision, funct5, (outs to:$rd), (ins from:$rs1), mnemonic, "$rd, $rs1">;
  def : Alias<mnemonic, "$rd, $rs1", (!cast<Instruction>(NAME) $rd, $rs1, unwritten)>;
}

multiclass Fused<Precision precision, string mnemonic, bits<7> opcode> {
  def "" : Op<(outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2, FPR:$rs3, RoundingMode:$rm), mnemonic,
              "$rd, $rs1, $rs2, $rs3, $rm">, Requires<[precision.Extension]> {
    bits<5> rd;
    bits<5> rs1;
    bits<5> rs2;
    bits<5> rs3;
    bits<3> rm;
    bits<32> Inst = { rs3, precision.Format{1...0}, rs2, rs1, rm, rd, opcode };
  }
  def : Alias<mnemonic, "$rd, $rs1, $rs2, $rs3",
              (!cast<Instruction>(NAME) $rd, $rs1, $rs2, $rs3, DYN)>;
}

class Exact<Precision precision, string stem, bits<5> funct5, bits<3> funct3, RegisterClass to = FPR>
  : FloatOp<precision, funct5, funct3, (outs to:$rd), (ins FPR:$rs1, FPR:$rs2),
            stem # "." # precision.Letter, "$rd, $rs1, $rs2">;

let rs2 = 0 in
class Move<Precision precision, string mnemonic, bits<5> funct5, bits<3> funct3, RegisterClass to,
           RegisterClass from>
  : FloatOp<precision, funct5, funct3, (outs to:$rd), (ins from:$rs1), mnemonic, "$rd, $rs1">;

foreach p = [Single, Double] in {
  defvar S = !toupper(p.Letter);
  defvar s = "." # p.Letter;

  defm FADD_ # S  : Arithmetic<p, "fadd" # s, 0b00000>;
  defm FSUB_ # S  : Arithmetic<p, "fsub" # s, 0b00001>;
  defm FMUL_ # S  : Arithmetic<p, "fmul" # s, 0b00010>;
  defm FDIV_ # S  : Arithmetic<p, "fdiv" # s, 0b00011>;
  defm FSQRT_ # S : Unary<p, "fsqrt" # s, 0b01011, 0, FPR, FPR>;

  defm FMADD_ # S  : Fused<p, "fmadd" # s,  0b1000011>;
  defm FMSUB_ # S  : Fused<p, "fmsub" # s,  0b1000111>;
  defm FNMSUB_ # S : Fused<p, "fnmsub" # s, 0b1001011>;
  defm FNMADD_ # S : Fused<p, "fnmadd" # s, 0b1001111>;

  def FSGNJ_ # S  : Exact<p, "fsgnj",  0b00100, 0b000>;
  def FSGNJN_ # S : Exact<p, "fsgnjn", 0b00100, 0b001>;
  def FSGNJX_ # S : Exact<p, "fsgnjx", 0b00100, 0b010>;
  def FMIN_ # S   : Exact<p, "fmin",   0b00101, 0b000>;
  def FMAX_ # S   : Exact<p, "fmax",   0b00101, 0b001>;
  def FLE_ # S    : Exact<p, "fle",    0b10100, 0b000, GPR>;
  def FLT_ # S    : Exact<p, "flt",    0b10100, 0b001, GPR>;
  def FEQ_ # S    : Exact<p, "feq",    0b10100, 0b010, GPR>;
  def FCLASS_ # S : Move<p, "fclass" # s, 0b11100, 0b001, GPR, FPR>;

  // FCVT_W_S, FCVT_S_W and so on. Any word fits a double exactly.
  foreach n = 0...3 in {
    defvar integers = ["w", "wu", "l", "lu"];
    defvar I = !toupper(integers[n]);
    defvar unwritten = !if(!and(!eq(p, Double), !lt(n, 2)), RNE, DYN);
    defm FCVT_ # I # _ # S : Unary<p, "fcvt." # integers[n] # s, 0b11000, n, GPR, FPR>;
    defm FCVT_ # S # _ # I : Unary<p, "fcvt" # s # "." # integers[n], 0b11010, n, FPR, GPR, unwritten>;
  }

  def : Alias<"fmv" # s,  "$rd, $rs", (!cast<Instruction>("FSGNJ_" # S) $rd, $rs, $rs)>;
  def : Alias<"fneg" # s, "$rd, $rs", (!cast<Instruction>("FSGNJN_" # S) $rd, $rs, $rs)>;
  def : Alias<"fabs" # s, "$rd, $rs", (!cast<Instruction>("FSGNJX_" # S) $rd, $rs, $rs)>;
  def : Spelling<"fgt" # s, "$rd, $a, $b", (!cast<Instruction>("FLT_" # S) $rd, $b, $a)>;
  def : Spelling<"fge" # s, "$rd, $a, $b", (!cast<Instruction>("FLE_" # S) $rd, $b, $a)>;
}

def FMV_X_W : Move<Single, "fmv.x.w", 0b11100, 0b000, GPR, FPR>;
def FMV_W_X : Move<Single, "fmv.w.x", 0b11110, 0b000, FPR, GPR>;
def FMV_X_D : Move<Double, "fmv.x.d", 0b11100, 0b000, GPR, FPR>;
def FMV_D_X : Move<Double, "fmv.d.x", 0b11110, 0b000, FPR, GPR>;

let Predicates = [HasF] in {
  defm FLW : Load<"flw", 0b010, FPR, LOAD_FP>;
  defm FSW : Store<"fsw", 0b010, FPR, STORE_FP>;
}

let Predicates = [HasD] in {
  defm FLD : Load<"fld", 0b011, FPR, LOAD_FP>;
  defm FSD : Store<"fsd", 0b011, FPR, STORE_FP>;
  defm FCVT_S_D : Unary<Single, "fcvt.s.d", 0b01000, 1, FPR, FPR>;
  defm FCVT_D_S : Unary<Double, "fcvt.d.s", 0b01000, 0, FPR, FPR, RNE>;
}

// `frflags`, `fsrm` and the like read and set the registers that control floating point.
multiclass Control<string name, int number, bit takes_immediate> {
  def : Alias<"fr" # name, "$rd", (CSRRS $rd, number, X0), 3>;
  def : Alias<"fs" # name, "$rs", (CSRRW X0, number, $rs), 3>;
  def : Alias<"fs" # name, "$rd, $rs", (CSRRW $rd, number, $rs), 3>;
  if takes_immediate then {
    def : Alias<"fs" # name # "i", "$imm", (CSRRWI X0, number, $imm), 3>;
    def : Alias<"fs" # name # "i", "$rd, $imm", (CSRRWI $rd, number, $imm), 3>;
  }
}

let Predicates = [HasF] in {
  defm : Control<"flags", 1, true>;
  defm : Control<"rm", 2, true>;
  defm : Control<"csr", 3, false>;
}
