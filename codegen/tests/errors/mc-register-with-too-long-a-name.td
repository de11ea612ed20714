// Flags: --gen-asm-matcher
include "assembler.inc"

def SP : Register<!interleave(!listsplat("s", 256), "")>;
