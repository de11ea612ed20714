// Flags: --gen-asm-matcher
include "assembler.inc"

def NOP : EncodedInst<(outs), (ins), "nop"> { bits<12> Inst = 0xF0; }
def HUGE : EncodedInst<(outs), (ins), "huge"> { bits<136> Inst = 0xF1; }
