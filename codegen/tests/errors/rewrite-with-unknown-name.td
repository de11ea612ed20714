// Flags: --gen-legalizer
include "tdgen/Legalizer.td"
def : Combine<(fneg $a), (fabs $b)>;
