// Flags: --gen-asm-matcher
include "assembler.inc"

def twice : NamedImm<2, [NamedValue<"a", 0>, NamedValue<"a", 1>]>;
def large : NamedImm<2, [NamedValue<"a", 4>]>;
def nameless : NamedImm<2, []>;
def labelled : NamedImm<2, [NamedValue<"a", 0>]> { let TakesLabel = true; }
foreach number = [twice, large, nameless, labelled] in def USE_ # number : User<number>;
