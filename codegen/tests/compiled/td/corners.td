// What is rare in a description: encodings by mode, empty names, and code with limits.

include "tdgen/Assembler.td"

def Turbo : SubtargetFeature<"turbo">;
def HasTurbo : FeaturePredicate<(all_of Turbo)>;
def TurboMode : HwMode<[HasTurbo]>;

def R0 : Register<"r0">;
def GPR : RegisterClass<"Corners", [i32], 32, (add R0)>;

class Op<bits<8> opcode, Operand number, string asm> : EncodedInst<(outs), (ins number:$n), asm> {
  bits<8> n;
  bits<16> Inst = { n, opcode };
}

def when : NamedImm<8, [NamedValue<"", 0>, NamedValue<"eq", 1>]>;
def RET : Op<0x02, when, "ret${n}">;

def even : CodedImm<9, 0, 511, [{ Some(field as i64) }], [{ Some(value as u64) }]> { let Alignment = 2; }
def EVEN : EncodedInst<(outs), (ins even:$n), "even $n"> { dag Inst = (descend (slice "$n", 8, 1), 0b00000011); }

def thrice : SImm<8> {
  let Min = -384;
  let Max = 381;
  let DecoderCode = [{ Some(i64::from(field as i8) * 3) }];
  let EncoderCode = [{ Some((value / 3) as u64 & 0xFF) }];
}
def THRICE : Op<0x04, thrice, "thrice $n">;

// Its code leaves the sign to the generated decoder, which gives it none.
def unsigned : SImm<8> {
  let Min = 0;
  let Max = 255;
  let DecoderCode = [{ Some(field as i64) }];
  let EncoderCode = [{ Some(value as u64) }];
}
def RAW : Op<0x05, unsigned, "raw $n">;

def Narrow : InstructionEncoding { bits<4> n; bits<16> Inst = { 0b0000, n, 0b00000110 }; }
def Moved : InstructionEncoding { bits<4> n; bits<16> Inst = { n, 0b0000, 0b00000111 }; }
def uimm4 : UImm<4>;
def MODAL : EncodedInst<(outs), (ins uimm4:$n), "modal $n"> {
  EncodingByHwMode EncodingInfos = EncodingByHwMode<[DefaultMode, TurboMode], [Narrow, Moved]>;
}
