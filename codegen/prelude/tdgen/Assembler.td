// All that an assembler and a disassembler need beyond `Target.td`: encodings, what operands mean,
// and other ways to write an instruction.

#ifndef TDGEN_ASSEMBLER
#define TDGEN_ASSEMBLER

include "tdgen/Target.td"

// A set of other names for registers, such as those of a calling convention.
class RegAltNameIndex;

include "tdgen/assembler/Formats.td"
include "tdgen/assembler/Operands.td"
include "tdgen/assembler/Encodings.td"
include "tdgen/assembler/Aliases.td"

#endif
