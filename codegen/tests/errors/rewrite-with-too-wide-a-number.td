// Flags: --gen-legalizer
include "tdgen/Legalizer.td"
def : Combine<(and i8:$a, 256), (value $a)>;
