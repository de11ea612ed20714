// Everything that the backend knows about NVPTX.

include "libdevice.td"
include "surface.td"
