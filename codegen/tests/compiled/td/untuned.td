include "tdgen/CallingConv.td"
include "tdgen/InstrMapping.td"
include "tdgen/Schedule.td"
