// All that a description of a machine needs: registers, instructions and the patterns that select
// them. The classes have LLVM's names, but their code is Rust.

#ifndef TDGEN_TARGET
#define TDGEN_TARGET

include "tdgen/Intrinsics.td"

include "tdgen/target/Subtargets.td"
include "tdgen/target/Registers.td"
include "tdgen/target/Instructions.td"
include "tdgen/target/Patterns.td"
include "tdgen/target/Nodes.td"
include "tdgen/target/Memory.td"

#endif
