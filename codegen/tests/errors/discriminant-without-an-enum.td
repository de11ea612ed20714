// Flags: --gen-register-info --discriminant Register.HWEncoding
include "machine.inc"
