// An included file does not exist.
include "no-such-file.td"
