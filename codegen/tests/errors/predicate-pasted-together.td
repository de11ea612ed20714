// Flags: --gen-instr-info
include "machine.inc"
class AtLeast<int version> : Predicate<"self.version() => " # version>;
def HasSecond : AtLeast<2>;
