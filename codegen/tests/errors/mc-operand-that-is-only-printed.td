// Flags: --gen-asm-matcher
include "assembler.inc"

def n : UImm<4> { let PrintCode = [{ out.number(value) }]; }
def USE : User<n>;
