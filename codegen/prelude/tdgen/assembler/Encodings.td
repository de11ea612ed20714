// Encodings. An instruction declares two fields itself, since their widths vary:
//
//   bits<32> Inst;      Each bit is 0, 1, `?`, or a bit of the field that is named like an operand.
//   bits<32> SoftFail;  Optional. Where it has a 1, a wrong bit only makes the instruction unpredictable.

class InstructionEncoding : HoldsRust {
  // Instructions of different namespaces can share an encoding.
  string DecoderNamespace = "";
  // It is never decoded. Without `Inst`, it is a macro that the caller expands.
  bit isAsmParserOnly = false;
  // It is never parsed, as suits a second encoding of the same thing.
  bit isDisassemblerOnly = false;
  // Rust that gives a `bool`. It sees `features`, and each operand that cannot be a label.
  code InvalidWhen = "";
  code UnpredictableWhen = "";
}

// For a field `EncodingInfos`, in place of `Inst`. Each def of `encodings` has an `Inst` of one size.
class EncodingByHwMode<list<HwMode> modes, list<InstructionEncoding> encodings> : HwModeSelect<modes> {
  list<InstructionEncoding> Objects = encodings;
}

class EncodedInst<dag outputs, dag inputs, string asm, list<dag> pattern = []>
  : Inst<outputs, inputs, asm, pattern>, InstructionEncoding;

// `Inst` can also be a dag, which lists its pieces from the low end or from the high end:
// `(descend 0b1010, (operand "$rd", 4), (slice "$offset", 15, 8))`.
def ascend;
def descend;
def operand;
def slice;

// A further parent for a predicate whose code only the selector can use. `name` is for errors.
class AssemblerPredicate<dag condition, string name = ""> {
  dag AssemblerCondDag = condition;
  string PredicateName = name;
}
