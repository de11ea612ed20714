// Everything that the backend knows about NVPTX.

include "../common/rules.td"

include "processors.td"
include "types.td"

include "arithmetic.td"
include "integers.td"
include "expansions.td"
include "combines.td"
include "comparisons.td"
include "conversions.td"
include "bfloat.td"
include "lanes.td"
include "libdevice.td"

include "memory.td"
include "control.td"
include "surface.td"
include "threads.td"
include "builtins.td"
