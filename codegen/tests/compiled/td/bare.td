// No register, instruction or pattern, so that most enums are empty.

include "tdgen/Target.td"
