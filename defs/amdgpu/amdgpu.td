// Everything that the backend knows about AMDGPU.

include "../common/rules.td"

include "processors.td"
include "registers.td"
include "formats.td"

include "moves.td"
include "integers.td"
include "arithmetic.td"
include "comparisons.td"
include "division.td"
include "minimum.td"
include "lanes.td"
include "hazards.td"
