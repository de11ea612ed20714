// Flags: --gen-asm-matcher
include "assembler.inc"

def n : RegisterClass<"M", [i32], 32, (add)>;
def USE : User<n>;
