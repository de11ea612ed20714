// Flags: --gen-dag-isel --error-format short
include "machine.inc"

def size : PatFrag<(abs node:$a), (abs node:$a)>;
