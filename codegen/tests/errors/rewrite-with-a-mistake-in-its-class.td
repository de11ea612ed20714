// Flags: --gen-legalizer
include "tdgen/Legalizer.td"
class Identity<SDNode op> : Combine<(op $a, 0), (value $b)>;
def : Identity<add>;
def : Identity<sub>;
