// Flags: --gen-register-info
include "machine.inc"
def Loop : RegisterClass<"M", [i32], 32, (add)> { let MemberList = (add R0, Loop); }
