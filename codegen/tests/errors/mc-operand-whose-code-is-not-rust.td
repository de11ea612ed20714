// Flags: --gen-asm-matcher
include "assembler.inc"

def n : CodedImm<4, 0, 15, [{ Some(field as i64) }], [{ Some(value as) }]>;
def USE : User<n>;
