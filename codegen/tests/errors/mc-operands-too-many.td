// Flags: --gen-asm-matcher
include "assembler.inc"

def Zero : RegisterClass<"M", [i32], 32, (add R0)>;
def ALL : Op<!dag(ins, !listsplat(Zero, 65), !foreach(n, !range(65), "r" # n)), "all", (descend 0b11110000)>;
