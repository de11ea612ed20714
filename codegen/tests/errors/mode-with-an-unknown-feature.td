// Flags: --gen-register-info
include "machine.inc"
def Wide : HwMode<[]> { string Features = "+wide"; }
