// What holds for whole instructions.

// Their operands say all that these do.
def : InstructionMeaning<["Decode*", "fixMOVZ", "fixMulHigh", "fixOneOperandFPComparison"]>;

def : InstructionMeaning<["fixLoadStoreExclusive<*"]> { let SetsFreeBits = true; }

// The slice and the address have the same offset.
def : InstructionMeaning<["LDR_ZA", "STR_ZA"]> { let SameOperands = ["imm4", "offset"]; }

class InvalidIf<list<string> hooks, code condition> : InstructionMeaning<hooks> { let InvalidWhen = condition; }
def : InvalidIf<["DecodeCPYMemOpInstruction"], [{ rd == rs || rd == rn || rs == rn }]>;
def : InvalidIf<["DecodeSETMemOpInstruction"], [{ rd == rn || rd == rm || rn == rm }]>;
// Those encodings are `rprfm`.
def : InvalidIf<["DecodePRFMRegInstruction"], [{ rt >= 0b11000 }]>;

// Loading one register twice, or both moving and updating the base.
class UnpredictableIf<list<string> hooks, code condition> : InstructionMeaning<hooks> {
  let UnpredictableWhen = condition;
}
def : UnpredictableIf<["LDP*i", "LDNP*i", "LDTP*i", "LDTNP*i", "LDXP*", "LDAXP*"], [{ rt == rt2 }]>;
def : UnpredictableIf<["LDP*pre", "LDP*post", "LDTP*pre", "LDTP*post"],
                      [{ rt == rt2 || is_base(rt, rn) || is_base(rt2, rn) }]>;
def : UnpredictableIf<["STP*pre", "STP*post", "STTP*pre", "STTP*post"], [{ is_base(rt, rn) || is_base(rt2, rn) }]>;
def : UnpredictableIf<["LDR*pre", "LDR*post", "LDRA*writeback"], [{ is_base(rt, rn) }]>;

// Aliases whose operands are computed

class AliasedBy<list<string> hooks, code body> : InstructionMeaning<hooks>, AlwaysPrinted {
  let AliasCode = body;
}
foreach letter = ["W", "X"] in {
  defvar width = !if(!eq(letter, "W"), "32", "64");
  foreach kind = ["SBFM", "UBFM"] in
    def : AliasedBy<[kind # letter # "ri"], "Some(print_extraction("
                                            # !if(!eq(kind, "SBFM"), "true, ", "false, ") # width # ", [rd, rn], immr, imms, out))">;
  def : AliasedBy<["BFM" # letter # "ri"], "Some(print_insertion(features, " # width # ", [rd, rn], immr, imms, out))">;
  def : AliasedBy<["MOVZ" # letter # "i"], "print_wide_move(false, " # width # ", rd, imm, shift as i32, out)">;
  def : AliasedBy<["MOVN" # letter # "i"], "print_wide_move(true, " # width # ", rd, imm, shift as i32, out)">;
  def : AliasedBy<["ORR" # letter # "ri"], "print_mask_move(" # width # ", [rd, rn], imm, out)">;
}
