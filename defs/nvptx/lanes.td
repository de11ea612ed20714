// Pairs of halves, which share a register. Longer vectors, and all others, are taken apart.

defm "" : VectorFallbacks<paired = [f16, bf16]>;

// A register does not care what its bits stand for.
foreach registers = [Shorts, Words, Longs] in
  def : Legal<[bitconvert], registers.RegTypes>, From<registers.RegTypes>;

def PACK : Inst<(outs Words:$d), (ins Shorts:$a, Shorts:$b), "mov.b32 $d, \\{$a, $b\\};">;

class Unpack<string lanes> : Inst<(outs Shorts:$d), (ins Words:$a),
                                  "\\{ .reg .b16 other; mov.b32 \\{" # lanes # "\\}, $a; \\}">;
def LOW_LANE : Unpack<"$d, other">;
def HIGH_LANE : Unpack<"other, $d">;

foreach pair = [F16X2, BF16X2] in {
  defvar lane = pair.VT.ElementType;
  def : Pat<(pair.VT (build_vector lane:$a, lane:$b)), (PACK $a, $b)>;
  def : Pat<(lane (extractelt pair.VT:$a, (i32 0))), (LOW_LANE $a)>;
  def : Pat<(lane (extractelt pair.VT:$a, (i32 1))), (HIGH_LANE $a)>;

  // The high lane comes first.
  def CVT_RN_ # pair # _F32
      : Inst<(outs Words:$d), (ins Words:$a, Words:$b), "cvt.rn." # pair.Name # ".f32 $d, $b, $a;",
             [(set pair.VT:$d, (build_vector (lane (Only<fpround> f32:$a)), (lane (Only<fpround> f32:$b))))]>,
        Requires<[IsAmpere]>;
}
