include "tdgen/CallingConv.td"

foreach n = 0...1 in def R # n : Register<"r" # n>;
