// Flags: --gen-instr-mappings
include "mapping.inc"

def withImmediate : WithImmediate { let RowFields = ["Operation"]; }
