// Flags: --gen-asm-matcher
include "assembler.inc"

def USE : User<f32imm>;
