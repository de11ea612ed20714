// Flags: --gen-callingconv
include "convention.inc"

def CC0 : CallingConv<[]>;
foreach n = 1...64 in
  def CC # n : CallingConv<[CCDelegateTo<!cast<CallingConv>("CC" # !sub(n, 1))>]>;
