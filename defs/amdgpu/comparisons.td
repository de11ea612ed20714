// Comparisons, and choosing by their results.

multiclass Compare<string test, string condition, list<Slot> slots = [F16, F32, F64]> {
  foreach slot = slots in
    def V_CMP_ # !toupper(test) # _ # slot
        : Operation<"v_cmp_" # test # "_" # slot.Suffix, !cast<PatFrag>("set" # condition), [Mask],
                    [slot, slot], short = true>, Requires<slot.Needs> {
      let isCommutable = !match(test, "^(n?eq|n?lg|ne|o|u)$");
    }
}

// A test that holds for a NaN is spelt as the negation of its `opposite`.
multiclass Relation<string relation, string test, string opposite> {
  defm "" : Compare<test, "o" # relation>;
  defm "" : Compare<"n" # opposite, "u" # relation>;
}

defm "" : Relation<"eq", "eq", opposite = "lg">;
defm "" : Relation<"ne", "lg", opposite = "eq">;
defm "" : Relation<"lt", "lt", opposite = "ge">;
defm "" : Relation<"le", "le", opposite = "gt">;
defm "" : Relation<"gt", "gt", opposite = "le">;
defm "" : Relation<"ge", "ge", opposite = "lt">;
defm "" : Compare<"o", "o">;
defm "" : Compare<"u", "uo">;
foreach test = ["eq", "ne"] in defm "" : Compare<test, test, [U32, U64]>;

def : Legal<[setcc], [i1]>, From<[i32, i64, f32, f64]>;
def : Legal<[setcc], [i1]>, From<[f16]>, When<[HasHalves]>;
def CompareAsF32 : Widen<[setcc], [i1], f32>, From<[f16]>, When<[], unless = [HasHalves]>;

def V_CNDMASK_B32 : Gcn<"v_cndmask_b32", [B32], [B32, B32, Mask], short = true>;

foreach type = WordTypes in
  def : Pat<(select i1:$p, type:$a, type:$b), (V_CNDMASK_B32 $b, $a, $p)>;

def : Legal<[select], !listremove(WordTypes, [v2f16])>;
def : Legal<[select], [v2f16]>, From<[i1]>, When<[HasHalves]>;
def SelectWords : Expand<select, [i64, f64], [Rewrite<(select $p, $a, $b),
    [(bitconvert (select $p, (v2i32 (bitconvert $a)), (bitconvert $b)))]>]>;
