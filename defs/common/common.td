// What the backend knows before it has a target: how IR spells each operation.

include "tdgen/Legalizer.td"

class Spelling<string text, string meaning, int operands = 2> {
  string Text = text;
  // The opcode of a node, or the name of a condition code.
  string Meaning = meaning;
  int Operands = operands;
}

// IR leaves out the `prefix` that the node's name has, and adds its `namespace`.
multiclass Spell<list<SDNode> nodes, string namespace = "", string prefix = ""> {
  foreach node = nodes in
    def NAME # _ # node : Spelling<namespace # !substr(node.Opcode, !size(prefix)), node.Opcode,
                                   node.TypeProfile.NumOperands>;
}
class SpellAs<string text, SDNode node> : Spelling<text, node.Opcode, node.TypeProfile.NumOperands>;

defm Instruction : Spell<[add, sub, mul, sdiv, udiv, srem, urem, shl, and, or, xor, fneg, fadd, fsub,
                          fmul, fdiv, trunc, zext, sext, select]>;
def LShr    : SpellAs<"lshr", srl>;
def AShr    : SpellAs<"ashr", sra>;
def FPTrunc : SpellAs<"fptrunc", fpround>;
def FPExt   : SpellAs<"fpext", fpextend>;
def FPToSI  : SpellAs<"fptosi", fp_to_sint>;
def FPToUI  : SpellAs<"fptoui", fp_to_uint>;
def SIToFP  : SpellAs<"sitofp", sint_to_fp>;
def UIToFP  : SpellAs<"uitofp", uint_to_fp>;
def BitCast : SpellAs<"bitcast", bitconvert>;

defm Intrinsic : Spell<[fabs, fma], "llvm.">;
defm Intrinsic : Spell<[fminnum, fmaxnum, fminimum, fmaximum, fsqrt, ffloor, fceil, ftrunc, frint,
                        fnearbyint, fround, froundeven, fcopysign], "llvm.", prefix = "f">;
def FMulAdd : SpellAs<"llvm.fmuladd", fma>;

// A predicate whose condition code has another name gives it in `meaning`.
multiclass Condition<string opcode, string predicate, string meaning = predicate> {
  def opcode # _ # predicate : Spelling<opcode # " " # predicate, "SET" # !toupper(meaning)>;
}

foreach order = ["lt", "le", "gt", "ge"] in {
  defm "" : Condition<"icmp", "s" # order, order>;
  defm "" : Condition<"icmp", "u" # order>;
}
foreach relation = ["eq", "ne"] in defm "" : Condition<"icmp", relation>;
foreach if_nan = ["o", "u"] in
  foreach relation = ["eq", "ne", "lt", "le", "gt", "ge"] in
    defm "" : Condition<"fcmp", if_nan # relation>;
defm "" : Condition<"fcmp", "ord", "o">;
defm "" : Condition<"fcmp", "uno", "uo">;
