// Flags: --gen-instr-mappings
include "mapping.inc"

def withImmediate : WithImmediate { let ValueCols = [["immediate", "long"]]; }
