// How to compute on an integer such as `i8` or `i33` in the next wider one of 16, 32 or 64 bits.

// What an operand is made into. Those with something below are first moved to the top. The count of
// a shift becomes an `i32`, and that of a rotation is taken modulo the narrow width.
class Fill;
foreach name = ["AnyAbove", "ZerosAbove", "OnesAbove", "SignAbove", "ZerosBelow", "OnesBelow",
                "AsShiftCount", "AsRotateCount"] in
  def name : Fill;

// Where the result is then found.
class Outcome;
foreach name = ["InLowBits", "InHighBits", "OfAnotherType"] in def name : Outcome;

// Any other operation, such as `add`, gives the right low bits whatever is above them.
class Narrowing<list<SDNode> nodes, list<Fill> fills, Outcome outcome = InLowBits> {
  list<string> Operations = !foreach(node, nodes, node.Opcode);
  list<Fill> Fills = fills;
  Outcome Outcome = outcome;
}

def Unsigned        : Narrowing<[udiv, urem, umin, umax, ucmp, ctpop], [ZerosAbove, ZerosAbove]>;
def Signed          : Narrowing<[sdiv, srem, smin, smax, scmp, abs], [SignAbove, SignAbove]>;
def ShiftLeft       : Narrowing<[shl], [AnyAbove, AsShiftCount]>;
def ShiftInZeros    : Narrowing<[srl], [ZerosAbove, AsShiftCount]>;
def ShiftInSign     : Narrowing<[sra], [SignAbove, AsShiftCount]>;
def FunnelLeft      : Narrowing<[fshl], [AnyAbove, ZerosBelow, AsRotateCount]>;
def FunnelRight     : Narrowing<[fshr], [AnyAbove, ZerosBelow, AsRotateCount], InHighBits>;
def LeadingZeros    : Narrowing<[ctlz], [OnesBelow]>;
def TrailingZeros   : Narrowing<[cttz], [OnesAbove]>;
def Reversal        : Narrowing<[bswap, bitreverse], [ZerosBelow]>;
def Saturation      : Narrowing<[uaddsat, saddsat, usubsat, ssubsat], [ZerosBelow, ZerosBelow], InHighBits>;
def SumOverflow     : Narrowing<[uadd_overflows, sadd_overflows, usub_overflows, ssub_overflows],
                                [ZerosBelow, ZerosBelow], OfAnotherType>;
def UnsignedProduct : Narrowing<[umul_overflows], [ZerosBelow, ZerosAbove], OfAnotherType>;
def SignedProduct   : Narrowing<[smul_overflows], [ZerosBelow, SignAbove], OfAnotherType>;
def UnsignedToFloat : Narrowing<[uint_to_fp], [ZerosAbove], OfAnotherType>;
def SignedToFloat   : Narrowing<[sint_to_fp], [SignAbove], OfAnotherType>;
