// Flags: --gen-emitter
include "machine.inc"
