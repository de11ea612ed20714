// How a number is stored and written, and what holds for a whole machine.

// A name for one value of an operand. Of several for one value, the first is printed.
// It can be empty or start with a comma, for an operand that can be left out.
class NamedValue<string name, int value> {
  string Name = name;
  int Value = value;
  list<Predicate> Predicates = [];
  // It is not printed where aliases are switched off.
  bit IsAlias = false;
}

// The operand's value is `field * Scale + Bias`, where `field` has `Width` bits.
class NumberFormat<int width, bit signed> : HoldsRust {
  int Width = width;
  bit IsSigned = signed;
  int Scale = 1;
  int Bias = 0;
  // The field is a multiple of this power of two, so `Inst` can leave its low bits out.
  int Alignment = 1;

  // These rule values out.
  bit IsNonZero = false;
  int Min = 0x8000000000000000;
  int Max = 0x7FFFFFFFFFFFFFFF;

  // The value is a distance from the start of the instruction, in bytes.
  bit IsPCRelative = false;
  // The field counts from the end of the instruction, so its size is added to `Bias`.
  bit IsFromEnd = false;
  // The address of the instruction is first rounded down to a multiple of this.
  int PCAlignment = 1;
  bit TakesLabel = IsPCRelative;

  bit IsHex = false;
  // It is written without the machine's `NumberPrefix`.
  bit HasNoPrefix = false;
  list<NamedValue> Names = [];
  bit TakesOnlyNames = false;

  // Rust covers the rest. All of it sees `features`.

  // In place of the formula, and with `Min` and `Max`: from `field: u64`, which is never sign-extended,
  // to an `Option<i64>`, and from `value: i64` to an `Option<u64>`.
  code DecoderCode = "";
  code EncoderCode = "";
  // Whether `value` is one that it takes.
  code ValidWhen = "";
  // Writes a `value` that has no name to `out`, and gives a `fmt::Result`. It also sees the
  // `instruction`, and the operand's `index` in that.
  code PrintCode = "";
  // From `text`, which is the rest of the line, to an `Option` of the value and its length in bytes.
  // It also sees the `instruction` so far.
  code ParserCode = "";
  // What it takes, for error messages: "a power of two".
  string Description = "";
}

// What holds for the whole machine. A description has one def of this class, or none.
class MachineCodeFormat {
  bit IsBigEndian = false;
  // If not 0, the bytes within each word of this size are in the other order.
  int SwappedWordSize = 0;
  // Addresses wrap around at this many bits.
  int AddressWidth = 64;
  // Those that are tried first, in order, with `*` for any text.
  // The others follow by name, and the nameless one is last.
  list<string> DecoderNamespaces = [];

  // Which alternative of each `{a|b}` in an `AsmString` is meant.
  int Variant = 0;
  // Which names are printed, unless the caller chooses. If unset, each `AsmName`.
  RegAltNameIndex RegisterNames = ?;
  // What comes before each register, and before each number.
  string RegisterPrefix = "";
  string NumberPrefix = "";
  string HexPrefix = "0x";
  // What starts a comment after an instruction.
  string CommentString = "";
}
