// Other ways to write a register or an instruction.
//
// A dag here lists an instruction's operands, `outs` first, without any tied input. Each is a
// `$name`, perhaps with a narrower class in front, or a register, a number or a `NamedValue`.

// As in `InstAlias<"mv $rd, $rs", (ADDI $rd, $rs, 0)>`. Of those that fit, the one with the highest
// priority is printed, and then the first. One with priority 0 is only parsed.
class InstAlias<string asm, dag result, int priority = 1> {
  string AsmString = asm;
  dag ResultInst = result;
  int EmitPriority = priority;
  list<Predicate> Predicates = [];
}

// Where `to` can be parsed, so can `from`.
class MnemonicAlias<string from, string to> {
  string FromMnemonic = from;
  string ToMnemonic = to;
  list<Predicate> Predicates = [];
}

// `output` is a shorter encoding of `input`. The parser chooses it, and it is printed as `input`.
class CompressPat<dag input, dag output, list<Predicate> predicates = []> {
  dag Input = input;
  dag Output = output;
  list<Predicate> Predicates = predicates;
  // `output` is not turned back into this `input`.
  bit isCompressOnly = false;
}

// A further parent for a register. It has a name in each of `sets`, and any more are only parsed.
class HasAltNames<list<RegAltNameIndex> sets, list<string> names> {
  list<RegAltNameIndex> RegAltNameIndices = sets;
  list<string> AltNames = names;
}
