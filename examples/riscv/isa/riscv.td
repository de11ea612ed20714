// RV64GC, as in "The RISC-V Instruction Set Manual". Read the files in this order.

include "tdgen/Assembler.td"

include "features.td"
include "registers.td"
include "operands.td"
include "formats.td"
include "base.td"
include "multiply.td"
include "atomic.td"
include "csr.td"
include "system.td"
include "float.td"
include "compressed.td"

def : MachineCodeFormat {
  let RegisterNames = ABI;
  let CommentString = "#";
}
