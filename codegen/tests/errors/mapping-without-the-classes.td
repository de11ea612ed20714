// Flags: --gen-instr-mappings
include "machine.inc"
