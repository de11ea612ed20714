// Flags: --gen-callingconv
include "machine.inc"
