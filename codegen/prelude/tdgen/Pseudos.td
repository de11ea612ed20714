// Instructions that only move values between registers and their parts, for results to use.
// A register allocator turns each into copies, or into nothing.

#ifndef TDGEN_PSEUDOS
#define TDGEN_PSEUDOS

include "tdgen/Target.td"

class __RegisterPseudo<dag inputs> : Inst<(outs unknown:$result), inputs, ""> {
  let isPseudo = true;
  let hasSideEffects = false;
}

def IMPLICIT_DEF     : __RegisterPseudo<(ins)>;
def COPY             : __RegisterPseudo<(ins unknown:$value)>;
def COPY_TO_REGCLASS : __RegisterPseudo<(ins unknown:$value, i32imm:$registers)>;
def EXTRACT_SUBREG   : __RegisterPseudo<(ins unknown:$whole, i32imm:$index)>;
def INSERT_SUBREG    : __RegisterPseudo<(ins unknown:$whole, unknown:$part, i32imm:$index)>;
// As in `(REG_SEQUENCE Pair, $low, sub0, $high, sub1)`.
def REG_SEQUENCE     : __RegisterPseudo<(ins unknown:$registers, variable_ops)>;

#endif
