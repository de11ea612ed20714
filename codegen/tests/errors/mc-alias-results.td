// Flags: --gen-asm-matcher
include "assembler.inc"

def : InstAlias<"a", (GPR R0)>;
def : InstAlias<"b $r", (ADDI $r)>;
def : InstAlias<"c $r", (ADDI $r, 16)>;
def : InstAlias<"d $r", (ADDI $r, R0)>;
def : InstAlias<"e $r", (ADDI $r, $r)>;
