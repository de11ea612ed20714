// Flags: --gen-asm-matcher
include "assembler.inc"

def when : NamedImm<1, [NamedValue<"eq", 0>, NamedValue<"ne", 1>]>;
def RET : Op<(ins when:$when), "ret${when}", (descend 0b1111111, (operand "$when", 1))>;
def RETEQ : Bare<0xF0>;
