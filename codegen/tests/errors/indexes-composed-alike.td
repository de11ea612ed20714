// Flags: --gen-register-info
include "machine.inc"
def low : SubRegIndex<32>;
def high : SubRegIndex<32, 32>;
def third : ComposedSubRegIndex<high, low>;
def again : ComposedSubRegIndex<high, low>;
