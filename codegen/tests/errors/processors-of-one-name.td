// Flags: --gen-instr-info
include "machine.inc"
def : Processor<"big">;
def : Processor<"big">;
