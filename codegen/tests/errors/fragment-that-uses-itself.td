// Flags: --gen-dag-isel
include "machine.inc"
def endless : PatFrags<(ops node:$a), []> { let Fragments = [(abs (endless node:$a))]; }
