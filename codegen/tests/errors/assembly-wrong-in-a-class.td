// Flags: --gen-asm-writer
include "machine.inc"

class Unary<string mnemonic> : Inst<(outs GPR:$d), (ins GPR:$a),
                                    mnemonic # " $d, $b">;
def NOT : Unary<"not">;
def ABS : Unary<"abs">;
