// An 8-bit machine that is as unlike RISC-V as can be: big-endian, with one to three bytes an
// instruction. `fuzz/` runs its parser too.

include "tdgen/Assembler.td"

def Numbered : RegAltNameIndex;

def : MachineCodeFormat {
  let IsBigEndian = true;
  let AddressWidth = 16;
  let DecoderNamespaces = ["Turbo"];
  let HexPrefix = "$";
  let CommentString = ";";
}

foreach name = ["Mul", "Timer", "Turbo"] in {
  def name : SubtargetFeature<!tolower(name)>;
  def Has # name : FeaturePredicate<(all_of !cast<SubtargetFeature>(name))>;
}

class Reg<int number, list<string> names> : Register<!tolower(NAME)>, HasAltNames<[Numbered], names> {
  let HWEncoding = number;
}
def A : Reg<0, ["r0", "acc"]>;
def B : Reg<1, ["r1"]>;
def C : Reg<2, ["r2"]>;
def D : Reg<3, ["r3"]>;
def X : Reg<0, ["i0"]>;
def Y : Reg<1, ["i1"]>;
def Data  : RegisterClass<"Byte", [i8], 8, (add A, B, C, D)>;
def Index : RegisterClass<"Byte", [i16], 16, (add X, Y)>;

// Operands

def simm8   : SImm<8, i8>;
def mask    : UImm<8, i8> { let IsHex = true; }
def count   : UImm<2, i8> { let Bias = 1; }
def frame   : UImm<4, i8> { let Scale = -2; let Bias = -2; }
def address : AbsoluteAddress<16>;
def indexed : CompoundOperand<i16, (ops Index:$base, simm8:$offset), "[$base, $offset]">;

let IsFromEnd = true in {
  def near : PCRelative<8>;
  def far  : PCRelative<16>;
}

def Condition : NamedImm<2, [NamedValue<"eq", 0>, NamedValue<"z", 0>, NamedValue<"ne", 1>,
                             NamedValue<"lt", 2>]>;

def TimerPort : NamedValue<"timer", 2> { let Predicates = [HasTimer]; }
def port : UImm<8, i8> { let Names = [NamedValue<"keys", 1>, TimerPort]; }

def Fast : NamedValue<"fast", 1> { let Predicates = [HasTurbo]; }
def Speed : NamedImm<1, [NamedValue<"slow", 0>, Fast]>;

// A bit for each data register, written as in `a/c`.
def register_list : UImm<4, i8> {
  let IsNonZero = true;
  let Description = "a list such as `a/c`";
  let PrintCode = [{
    for (index, &register) in [Register::A, Register::B, Register::C, Register::D].iter().enumerate() {
      if value >> index & 1 == 1 {
        out.write_str(if value & ((1 << index) - 1) == 0 { "" } else { "/" })?;
        out.register(register)?;
      }
    }
    Ok(())
  }];
  let ParserCode = [{
    let length = text.find([' ', '\t', ';']).unwrap_or(text.len());
    let mut set = 0;
    for name in text[..length].split('/') {
      set |= 1 << ["a", "b", "c", "d"].iter().position(|&known| known == name)?;
    }
    Some((set, length))
  }];
}

// Instructions

class Op<dag outputs, dag inputs, string asm, dag encoding> : EncodedInst<outputs, inputs, asm> {
  dag Inst = encoding;
}
defvar d = (operand "$d", 2);
defvar s = (operand "$s", 2);

def NOP : Op<(outs), (ins), "nop", (descend 0b00000000)>;
def SPEED : Op<(outs), (ins Speed:$to), "speed $to", (ascend (operand "$to", 1), 0b0000001)>;
def RET : Op<(outs), (ins), "ret", (descend 0b00000100)> { bits<8> SoftFail = 0b00000011; }

def BRK : Op<(outs), (ins), "brk", (descend 0b00001100)>;
let DecoderNamespace = "Turbo" in
def WAKE : Op<(outs), (ins), "wake", (descend 0b00001100)>, Requires<[HasTurbo]>;

let InvalidWhen = [{ d == s }] in
def MOV : Op<(outs Data:$d), (ins Data:$s), "mov $d, $s", (descend 0b0001, d, s)>;

let Constraints = "$d = $old" in {
  def INC : Op<(outs Data:$d), (ins Data:$old), "inc $d", (descend 0b000010, d)>;
  let UnpredictableWhen = [{ d == s && !features.contains(Feature::Turbo) }] in
  def MUL : Op<(outs Data:$d), (ins Data:$old, Data:$s), "mul $d, $s", (ascend s, d, 0b0010)>,
            Requires<[HasMul]>;
  def SHL : Op<(outs Data:$d), (ins Data:$old, count:$n), "shl $d, #$n",
               (descend 0b0011, d, (operand "$n", 2))>;
  def ADD : Op<(outs Data:$d), (ins Data:$old, simm8:$n), "add $d, #$n",
               (descend 0b100001, d, (operand "$n", 8))>;
}

def BRANCH : Op<(outs), (ins Condition:$when, near:$to), "b${when} $to",
                (descend 0b010000, (operand "$when", 2), (operand "$to", 8))>;
def BRANCH_FAR : Op<(outs), (ins Condition:$when, far:$to), "b${when} $to",
                    (descend 0b010001, (operand "$when", 2), (operand "$to", 16))>;
def JMP : Op<(outs), (ins address:$to), "jmp $to", (descend 0b01010000, (operand "$to", 16))>;
// Its address has the low byte first.
def CALL : Op<(outs), (ins address:$to), "call $to",
              (descend 0b01010001, (ascend (slice "$to", 15, 8), (slice "$to", 7, 0)))>;

def LOAD : EncodedInst<(outs Data:$d), (ins indexed:$at), "ld $d, $at"> {
  bits<2> d;
  bits<1> base;
  bits<8> offset;
  bits<16> Inst = { 0b0110, d, ?, base, offset };
}
def STORE : Op<(outs), (ins Data:$s, (indexed $pointer, $by):$at), "st $at, $s",
               (descend 0b0111, s, 0b0, (operand "$pointer", 1), (operand "$by", 8))>;
def SET : Op<(outs Data:$d), (ins mask:$n), "ld $d, #$n", (descend 0b100000, d, (operand "$n", 8))>;

def ENTER : Op<(outs), (ins frame:$size), "enter $size", (descend 0b1001, (operand "$size", 4))>;
def IN : Op<(outs Data:$d), (ins port:$from), "in $d, $from",
            (descend 0b101000, d, (operand "$from", 8))>;
def PUSH : Op<(outs), (ins register_list:$list), "push $list", (descend 0b1011, (operand "$list", 4))>;

let isPseudo = true in def SPILL : EncodedInst<(outs), (ins Data:$s), "">;

def : InstAlias<"clr $d", (SET $d, 0)>;
def : InstAlias<"ld $d, [$base]", (LOAD $d, $base, 0)>;
def : MnemonicAlias<"goto", "jmp">;
def : CompressPat<(ADD $d, 1), (INC $d)>;
