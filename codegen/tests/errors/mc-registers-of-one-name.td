// Flags: --gen-asm-matcher
include "assembler.inc"

def SP : Register<"sp">, HasAltNames<[], ["r0"]> { let HWEncoding = 4; }
def n : RegisterClass<"M", [i32], 32, (add R0, SP)>;
def USE : User<n>;
