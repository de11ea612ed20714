// Flags: --gen-disassembler
include "assembler.inc"

def : MachineCodeFormat { let DecoderNamespaces = ["Vendr"]; }
def EXTRA : Bare<0xFF> { let DecoderNamespace = "Vendor"; }
