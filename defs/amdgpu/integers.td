// Integers: extending the small ones, and reading one lane.

// A small integer is in the low bits of a register, and the rest may be anything.
def : Pat<(i32 (anyext i16:$a)), (SAME $a)>;
def : Pat<(i16 (trunc i32:$a)), (SAME $a)>;
def : Legal<[anyext], [i32]>;
def : Legal<[trunc], [i16]>, From<[i32]>;

def ZeroExtendShort : Expand<zext, [i32], [Rewrite<(zext $a), [(and (anyext $a), 0xFFFF)]>]>, From<[i16]>;
def SignExtendShort : Expand<sext, [i32], [Rewrite<(sext $a), [(sra (shl (anyext $a), (i32 16)), (i32 16))]>]>,
  From<[i16]>;

// The count comes first.
multiclass Shift<SDNode op> {
  def NAME : Gcn<!tolower(NAME), [B32], [B32, B32], short = true> { let HasSdwaForm = false; }
  def : Pat<(op i32:$a, i32:$count), (!cast<Gcn>(NAME) $count, $a)>;
  def : Legal<[op], [i32]>;
}
defm V_LSHLREV_B32 : Shift<shl>;
defm V_LSHRREV_B32 : Shift<srl>;
defm V_ASHRREV_I32 : Shift<sra>;

// So many bits from an offset on, with their sign.
def V_BFE_I32 : Gcn<"v_bfe_i32", [B32], [B32, B32, B32]>;
foreach width = [8, 16] in {
  defvar spare = (i32 !sub(32, width));
  def : Pat<(sra (shl i32:$a, spare), spare), (V_BFE_I32 $a, (i32 0), (i32 width))>;
}

// An intrinsic that gives the type that it takes.
class OwnIntrinsic<string text, SDNode node> {
  string Text = text;
  string Meaning = node.Opcode;
}

defm "" : Nodes<["readfirstlane"], SDTypeProfile<1, 1, [SDTCisSameAs<0, 1>]>>;
def ReadFirstLane : OwnIntrinsic<"llvm.amdgcn.readfirstlane", readfirstlane>;

// Its result is a scalar. The backend leaves it out where its source is one too.
def V_READFIRSTLANE_B32 : Gcn<"v_readfirstlane_b32", [B32], [B32]> { let Traits = [OnVectorUnit, ReadsOneLane]; }
foreach type = WordTypes in def : Pat<(readfirstlane type:$a), (V_READFIRSTLANE_B32 $a)>;

def : Legal<[readfirstlane], !listremove(WordTypes, [v2f16])>;
def : Legal<[readfirstlane], [v2f16]>, When<[HasHalves]>;
def FirstLaneOfWords : Expand<readfirstlane, [i64, f64],
    [Rewrite<(readfirstlane $a), [(bitconvert (readfirstlane (v2i32 (bitconvert $a))))]>]>;
def FirstLaneOfLanes : Scalarize<[readfirstlane], VectorsOf<[i32, i64, f16, f32, f64]>.Types>, Fallback;
