// Arithmetic on integers of 16, 32 and 64 bits. `../common/narrow.td` brings the others to these.

defm "" : Native<add,   "add",    [Signed]>;
defm "" : Native<sub,   "sub",    [Signed]>;
defm "" : Native<mul,   "mul.lo", [Signed]>;
defm "" : Native<abs,   "abs",    [Signed]>;
defm "" : Native<mulhs, "mul.hi", [Signed]>;
defm "" : Native<mulhu, "mul.hi", [Unsigned]>;
foreach stem = ["div", "rem", "min", "max"] in {
  defm "" : Native<!cast<SDNode>("s" # stem), stem, [Signed]>;
  defm "" : Native<!cast<SDNode>("u" # stem), stem, [Unsigned]>;
}
foreach op = [and, or, xor] in defm "" : Native<op, op.Opcode, [Bits, On<[PRED]>]>;

multiclass Shift<SDNode op, string stem, On group> {
  foreach type = group.Types in
    defm "" : Forms<stem # "." # type.Name, op, type, [type, U32], NeverFlushes, []>;
  def : Legal<[op], group.VTs>;
}
defm "" : Shift<shl, "shl", Bits>;
defm "" : Shift<srl, "shr", Unsigned>;
defm "" : Shift<sra, "shr", Signed>;

def AnyExtend : Expand<anyext, [i32, i64], [Rewrite<(anyext $a), [(zext $a)]>]>;

// Bits

// A count is an `i32`, whatever is counted in.
defm "" : Nodes<["count_ones", "count_leading_zeros"], SDTypeProfile<1, 1, [SDTCisVT<0, i32>, SDTCisInt<1>]>>;
foreach type = [B32, B64] in {
  defm "" : Forms<"popc." # type.Name, count_ones, U32, [type], NeverFlushes, []>;
  defm "" : Forms<"clz." # type.Name, count_leading_zeros, U32, [type], NeverFlushes, []>;
}
def : Legal<[count_ones, count_leading_zeros], [i32]>;
defm "" : Native<bitreverse, "brev", [On<[B32, B64]>]>;

class Unary<SDNode op, list<ValueType> types, dag result> : Expand<op, types, [Rewrite<(op $a), [result]>]>;
defvar AsWord = (i32 (zext $a));

def OnesOfShort  : Unary<ctpop, [i16], (trunc (count_ones AsWord))>;
def OnesOfWord   : Unary<ctpop, [i32], (count_ones $a)>;
def OnesOfLong   : Unary<ctpop, [i64], (zext (count_ones $a))>;
def ZerosOfShort : Unary<ctlz, [i16], (trunc (sub (count_leading_zeros AsWord), 16))>;
def ZerosOfWord  : Unary<ctlz, [i32], (count_leading_zeros $a)>;
def ZerosOfLong  : Unary<ctlz, [i64], (zext (count_leading_zeros $a))>;
def LowZeros     : Unary<cttz, Bits.VTs, (ctlz (bitreverse $a))>;
def ReverseShort : Unary<bitreverse, [i16], (trunc (srl (bitreverse AsWord), (i32 16)))>;

def SWAP_BYTES : Inst<(outs Words:$d), (ins Words:$a), "prmt.b32 $d, $a, 0, 0x0123;",
                      [(set i32:$d, (bswap i32:$a))]>;
def : Legal<[bswap], [i32]>;
def SwapShort : Unary<bswap, [i16], (or (shl $a, (i32 8)), (srl $a, (i32 8)))>;
def SwapLong  : Unary<bswap, [i64], (or (shl (zext (bswap (i32 (trunc $a)))), (i32 32)),
                                        (zext (bswap (i32 (trunc (srl $a, (i32 32)))))))>;

// The low value comes first.
class Funnel<string mnemonic, SDNode op> : Simple<"", op, B32, [B32, B32, B32]> {
  let AsmString = mnemonic # " $d, $b, $a, $c;";
}
def SHF_L : Funnel<"shf.l.wrap.b32", fshl>;
def SHF_R : Funnel<"shf.r.wrap.b32", fshr>;
def : Legal<[fshl, fshr], [i32]>;

// The other value moves in two steps, since a count of 0 would move it by its whole width.
foreach type = [i16, i64] in {
  defvar last = !sub(type.Size, 1);
  defvar count = (and:$n !if(!eq(type, i16), (i32 (zext $c)), (i32 (trunc $c))), last);
  def FunnelLeft_ # type : Expand<fshl, [type], [Rewrite<(fshl $a, $b, $c),
      [count, (or (shl $a, $n), (srl (srl $b, (i32 1)), (xor $n, last)))]>]>;
  def FunnelRight_ # type : Expand<fshr, [type], [Rewrite<(fshr $a, $b, $c),
      [count, (or (srl $b, $n), (shl (shl $a, (i32 1)), (xor $n, last)))]>]>;
}

// Overflow

class Binary<SDNode op, list<ValueType> types, dag result>
  : Expand<op, types, [Rewrite<(op $a, $b), [result]>]>;

def UnsignedSumOverflows        : Binary<uadd_overflows, [i1], (setcc (add $a, $b), $a, SETULT)>;
def UnsignedDifferenceOverflows : Binary<usub_overflows, [i1], (setcc $a, $b, SETULT)>;
def UnsignedProductOverflows    : Binary<umul_overflows, [i1], (setcc (mulhu $a, $b), 0, SETNE)>;
def SignedSumOverflows
    : Binary<sadd_overflows, [i1], (xor (setcc (add $a, $b), $a, SETLT), (setcc $b, 0, SETLT))>;
def SignedDifferenceOverflows
    : Binary<ssub_overflows, [i1], (xor (setcc (sub $a, $b), $a, SETLT), (setcc $b, 0, SETGT))>;

def UnsignedSaturatedSum        : Binary<uaddsat, Bits.VTs, (add (umin $a, (xor $b, -1)), $b)>;
def UnsignedSaturatedDifference : Binary<usubsat, Bits.VTs, (sub (umax $a, $b), $b)>;

foreach type = Bits.VTs in {
  defvar last = (i32 !sub(type.Size, 1));
  def SignedProductOverflows_ # type
      : Binary<smul_overflows, [i1], (setcc (mulhs $a, $b), (sra (mul $a, $b), last), SETNE)>, From<[type]>;

  // It overflows to the side that `$a` is on.
  defvar limit = (xor (sra $a, last), !srl(-1, !sub(65, type.Size)));
  def SignedSaturatedSum_ # type
      : Binary<saddsat, [type], (select (i1 (sadd_overflows $a, $b)), limit, (add $a, $b))>;
  def SignedSaturatedDifference_ # type
      : Binary<ssubsat, [type], (select (i1 (ssub_overflows $a, $b)), limit, (sub $a, $b))>;
}

class ThreeWay<SDNode op, CondCode less> : Binary<op, Bits.VTs,
    (select (i1 (setcc $a, $b, less)), -1, (select (i1 (setcc $a, $b, SETEQ)), 0, 1))>;
def SignedOrder : ThreeWay<scmp, SETLT>;
def UnsignedOrder : ThreeWay<ucmp, SETULT>;
