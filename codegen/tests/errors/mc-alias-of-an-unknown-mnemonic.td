// Flags: --gen-asm-matcher
include "assembler.inc"

def : MnemonicAlias<"add", "addu">;
