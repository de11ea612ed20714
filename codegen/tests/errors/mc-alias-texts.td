// Flags: --gen-asm-matcher
include "assembler.inc"

def : InstAlias<"", (INC R0)>;
def : InstAlias<"a $r", (ADDI $r, $n)>;
def : InstAlias<"b $rag", (INC $reg)>;
