// What the backend knows before it has a target: how IR spells each operation, and what it may
// pass over.

include "nodes.td"

// The types that an intrinsic takes and gives, and how it becomes nodes.
class Form;
def OnFloats : Form;             // All are of one type.
def OnIntegers : Form;
def OnIntegerWithPromise : Form; // An `i1` follows, which only says when the result may be poison.
def Overflows : Form;            // It gives the result of its `Companion`, and then its own.
def Orders : Form;               // The result is an integer of any width.
def ToInteger : Form;
def Saturates : Form;
def Classifies : Form;
def Reduces : Form;              // Its node joins the lanes, from the first on.
def ReducesFromStart : Form;
def Copies : Form;
def Moves : Form;
def Fills : Form;
def MasksPointer : Form;
def Identity : Form;             // It gives its first operand.
def IsNeverKnown : Form;         // It gives `false`.
def HasEffect : Form;

class Spelling<string text, string meaning, int operands = 2> {
  string Text = text;
  // The opcode of a node, or the name of a condition code.
  string Meaning = meaning;
  int Operands = operands;
  Form Form = OnFloats;
  string Companion = "";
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

include "intrinsics.td"
include "narrow.td"
include "attributes.td"
