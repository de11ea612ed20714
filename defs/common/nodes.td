// The operations of IR that the prelude has no node for.

include "tdgen/Legalizer.td"

defm "" : Nodes<["uaddsat", "saddsat", "usubsat", "ssubsat"], SDTIntBinOp>;
// -1, 0 or 1, in the type of the operands.
defm "" : Nodes<["ucmp", "scmp"], SDTIntBinOp>;
// Shifts two values as one, the high one first, by a count modulo their width.
defm "" : Nodes<["fshl", "fshr"], SDTypeProfile<1, 3, SDTIntBinOp.Constraints # [SDTCisSameAs<0, 3>]>>;
foreach op = ["uadd", "sadd", "usub", "ssub", "umul", "smul"] in
  defm "" : Nodes<[op # "_overflows"], SDTypeProfile<1, 2, [SDTCisInt<0>, SDTCisInt<1>, SDTCisSameAs<1, 2>]>>;

defm "" : Nodes<["fp_to_sint_sat", "fp_to_uint_sat", "lround", "lrint"], fp_to_sint.TypeProfile>;

// Changes an address. The second operand is the number of the space that is not the generic one.
defm "" : Nodes<["to_generic", "from_generic"], SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisVT<2, i32>]>>;

defm "" : Nodes<["ret", "unreachable"], SDTNone, [SDNPHasChain]>;
