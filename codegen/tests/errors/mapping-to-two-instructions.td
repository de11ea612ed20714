// Flags: --gen-instr-mappings
include "mapping.inc"

def SUBI : Alu<"immediate">;
def withImmediate : WithImmediate;
