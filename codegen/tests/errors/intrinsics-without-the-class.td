// Flags: --gen-intrinsics
def int_trap;
