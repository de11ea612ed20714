// Flags: --gen-asm-matcher
include "assembler.inc"

def DEC : EncodedInst<(outs), (ins GPR:$r), "dec $r"> {
  bits<2> r;
  field bits<8> Inst = { 0b11110, !xor(r{0}, r{1}), r };
}
