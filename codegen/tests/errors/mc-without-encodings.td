// Flags: --gen-disassembler
include "tdgen/Assembler.td"

let isPseudo = true in def NOP : EncodedInst<(outs), (ins), "nop">;
