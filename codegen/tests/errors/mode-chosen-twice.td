// Flags: --gen-register-info
include "machine.inc"
def Wide : HwMode<[]>;
def Word : ValueTypeByHwMode<[Wide, Wide], [i32, i64]>;
