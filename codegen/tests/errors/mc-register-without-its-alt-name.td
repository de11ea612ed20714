// Flags: --gen-asm-matcher
include "assembler.inc"

def ABI : RegAltNameIndex;
def SP : Register<"sp">, HasAltNames<[ABI], []>;
