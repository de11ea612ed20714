// Flags: --gen-asm-matcher
include "assembler.inc"

def wide : UImm<65>;
def flat : UImm<4> { let Scale = 0; }
def odd : UImm<4> { let Alignment = 3; }
def half : UImm<4> { let DecoderCode = [{ None }]; }
def huge : UImm<63> { let Scale = 4; }
def limited : UImm<64> { let Max = 9; }
def empty : UImm<4> { let Min = 16; }
foreach number = [wide, flat, odd, half, huge, limited, empty] in def USE_ # number : User<number>;
