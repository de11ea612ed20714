// What the hooks of `back_end.td` mean.

include "back_end.td"
include "tdgen/Meanings.td"

def : MachineCodeFormat { let DecoderNamespaces = ["Vend*"]; let RegisterPrefix = "%"; let NumberPrefix = "#"; }

// `tripled` has the fields of all three, and the last `Scale`.
def : OperandMeaning<["decodeSigned<*", "Signed"]> { let IsSigned = true; }
def : OperandMeaning<["decodeSigned<*,1>"]> { let Scale = 2; }
def : OperandMeaning<["tripled"]> { let Scale = 3; }

def : OperandMeaning<["*Count"]> {
  let Bias = -1;
  let IsNonZero = true;
  let Min = -1;
  let Max = 100;
  let HasNoPrefix = true;
  let ValidWhen = [{ value < 50 || features.contains(Feature::FeatureBig) }];
}
def : OperandMeaning<["printPage"]> { let IsPCRelative = true; let Scale = 256; let PCAlignment = 256; }
def : OperandMeaning<["decodePower"]> {
  let Min = 1;
  let Max = 128;
  let DecoderCode = [{ (field < 8).then(|| 1 << field) }];
  let EncoderCode = [{ Some(value.trailing_zeros().into()) }];
  let PrintCode = [{ write!(out, "2^{}", value.ilog2()) }];
  let ParserCode = [{ Some((1 << text.strip_prefix("2^")?.get(..1)?.parse::<u8>().ok()?, 3)) }];
  let Description = "a power of two";
}

def Clock : NamedValue<"clock", 1> { let IsAlias = true; }
def Wide : NamedValue<"wide", 2>, NeedsFeaturesIn<"{ Small::FeatureBig }", [FeatureAll]>;
def : OperandMeaning<["printSystem"]> { let Names = [Clock, Wide]; let IsHex = true; }
def : OperandMeaning<["symbol"]> { let IsLeftOut = true; }

def : OperandMeaning<["decodeHigh"]> { let Bias = 4; let Scale = 2; }
def : OperandMeaning<["decodeMixed"]> { let IsByPosition = true; }
def : OperandMeaning<["printVector"]> { let RegisterFormat = "v%u"; }
def : OperandMeaning<["decodeLane"]> { let IsNumber = true; }
def : OperandMeaning<["DecodeWithStackRegisterClass"]>;
def : OperandMeaning<["printBase"]> { let AsmString = "(${value})"; let ParsedAsmString = "0(${value})"; }
def : OperandMeaning<["decodeAddress"]> {
  let PartBits = [[5, 7], [0, 4]];
  let PartNames = ["from", "offset"];
  let AsmString = "[$0, $1]";
}
def : OperandMeaning<["offset"]> { let IsSigned = true; }

def : InstructionMeaning<["*Pair"]> {
  let InvalidWhen = [{ a == Register::R7 }];
  let UnpredictableWhen = [{ b == Register::R7 }];
  let UnparsedWhen = [{ a == b }];
}
def : InstructionMeaning<["setOnes"]> { let SetsFreeBits = true; }
def : InstructionMeaning<["TWICE"]> { let SameOperands = ["a", "b"]; }
def : InstructionMeaning<["SEVEN"]> { let FixedOperands = (ins 7:$b); }
def : InstructionMeaning<["FLUSH"]> { let AliasCode = [{ (n == 0).then(|| out.write_str("flush\tall")) }]; }
def : InstructionMeaning<["HINT"]>, AlwaysPrinted { let AliasCode = [{ (n == 0).then(|| out.write_str("nop")) }]; }
def : InstAlias<"wait", (HINT 1)>, AlwaysPrinted;
def : InstAlias<"sleep", (HINT 2)>, NeedsFeaturesIn<"FeatureBig">;

def : WrittenInRust<["*Odd", "*Sum"]>;
