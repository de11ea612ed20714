// Says what the C++ hooks of one of LLVM's back ends mean, so that tdgen can do without them.
// Include it after that back end. `tdgen --list-hooks` tells which are left.

#ifndef TDGEN_MEANINGS
#define TDGEN_MEANINGS

// Marks a def whose code is Rust.
class HoldsRust;

include "tdgen/assembler/Formats.td"

// Each of `names` is an operand's def, its `DecoderMethod`, `EncoderMethod` or `PrintMethod`, or the
// `Name` of its `ParserMatchClass`. Spaces are ignored, and `*` stands for any text. Naming
// `Decode<class>RegisterClass` says that of two registers with one encoding, the first is meant.
//
// With no field set, it says that the operand is just its field, or its register's `HWEncoding`. An
// operand gets the fields of all that name it. Where two set one field, the later wins.
class OperandMeaning<list<string> names> : NumberFormat<0, false> {
  list<string> Hooks = names;
  // How it is written, around `$value`. One with parts has `$0`, `$1` and so on.
  string AsmString = "";
  // Another way, which is only parsed.
  string ParsedAsmString = "";
  // For an operand with parts that share one field: its bits for each, as [low, high].
  list<list<int>> PartBits = [];
  // For an operand with parts: a further name of each, by which another `OperandMeaning` can be about it.
  list<string> PartNames = [];

  // For a register, `Scale`, `Bias` and `Names` are about its `HWEncoding`, and code has a `Register`
  // in place of an `i64`.

  // Its field is the register's place in its class.
  bit IsByPosition = false;
  // How its name is made from its `HWEncoding`, as in "v%u".
  string RegisterFormat = "";
  // LLVM calls it a register, but it is a number.
  bit IsNumber = false;

  // It is only ever a symbol, so an alias that has it is left out.
  bit IsLeftOut = false;
}
def __PlainOperand : OperandMeaning<[]>;

// Each of `names` is an instruction's def, `DecoderMethod`, `PostEncoderMethod` or `AsmMatchConverter`.
// With no field set, it says that the instruction is just as its `Inst` has it.
class InstructionMeaning<list<string> names> : HoldsRust {
  list<string> Hooks = names;
  // Rust that gives a `bool`. It sees `features`, and each operand that cannot be a label.
  code InvalidWhen = "";
  code UnpredictableWhen = "";
  // It is decoded and encoded, but the parser takes it for a mistake.
  code UnparsedWhen = "";
  // Rust that sees those too, and may write the whole instruction to `out` as an alias. It gives an
  // `Option<fmt::Result>`, and writes nothing if that is `None`.
  code AliasCode = "";
  // The bits of `Inst` that are `?` are encoded as 1.
  bit SetsFreeBits = false;
  // Operands that are always equal, and of which only the first is encoded.
  list<string> SameOperands = [];
  // Operands that have no field, each with its number: `(ins 1:$mask)`.
  dag FixedOperands = (ins);
}
def __PlainInstruction : InstructionMeaning<[]>;

// A further parent for an `InstAlias`, or for an `InstructionMeaning` with `AliasCode`. It is printed
// even where aliases are switched off.
class AlwaysPrinted;

// These hooks become methods of `mc::Hooks`, even with `--allow-unwritten-hooks`.
class WrittenInRust<list<string> names> { list<string> Hooks = names; }

// A further parent for a `NamedValue` or an `InstAlias`. `text` is C++ from a table of system registers,
// in which each word that names a feature is needed. Any of `otherwise` does instead.
class NeedsFeaturesIn<string text, list<SubtargetFeature> otherwise = []> {
  string FeatureText = text;
  list<SubtargetFeature> OtherFeatures = otherwise;
}

#endif
