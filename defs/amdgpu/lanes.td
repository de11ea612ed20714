// Pairs of halves, which share a register. Longer vectors, and all others, are taken apart.

defm "" : VectorFallbacks<paired = [f16]>;

// Where the processor has SDWA, the backend folds these two into the instructions beside them.
class ShiftByHalf<string mnemonic> : Gcn<mnemonic, [B32], [B32]> {
  let AsmString = mnemonic # "_e64 $d, 16, $a";
}
def FROM_HIGH_HALF : ShiftByHalf<"v_lshrrev_b32">;
def TO_HIGH_HALF : ShiftByHalf<"v_lshlrev_b32">;

def : Pat<(f16 (extractelt v2f16:$a, (i32 0))), (SAME $a)>;
def : Pat<(f16 (extractelt v2f16:$a, (i32 1))), (FROM_HIGH_HALF $a)>;

// A sign is free to change on a lane.
foreach op = [fneg, fabs] in let BeforeLegalizing = false in
def op # OfLane : Combine<(extractelt (op $pair), $lane), (op (extractelt $pair, $lane)), [f16]>;

// A half that an arithmetic instruction has just made.
def computed : PatLeaf<(f16 node), [{
  self.is_one_of(node, &["fadd", "fsub", "fmul", "fma", "fpround", "rcp", "div_fixup", "fminimum",
                         "fmaximum", "min_of_numbers", "max_of_numbers"])
}]>;

class Join<dag lanes, dag result, list<Predicate> predicates, int rank>
  : Pat<(v2f16 lanes), result>, Requires<predicates> {
  let AddedComplexity = rank;
}

def V_PERM_B32 : Gcn<"v_perm_b32", [B32], [B32, B32, B32]>;
// It is arithmetic itself, so it would quieten a NaN or flush a denormal that was only to be moved.
def V_PACK_B32_F16 : Gcn<"v_pack_b32_f16", [F16X2], [F16, F16]>;

def : Join<(build_vector f16:$a, (f16 undef)), (SAME $a), [], 3>;
def : Join<(build_vector computed:$a, computed:$b), (V_PACK_B32_F16 $a, $b), [HasPacked], 2>;
def : Join<(build_vector f16:$a, f16:$b), (V_PERM_B32 $b, $a, (i32 0x05040100)), [HasPacked], 1>;
def : Join<(build_vector computed:$a, f16:$b), (V_OR_B32 $a, (i32 (TO_HIGH_HALF $b))),
           [HasZeroedHighHalf], 0>;
def : Join<(build_vector f16:$a, f16:$b),
           (V_OR_B32 (i32 (V_AND_B32 (i32 0xFFFF), $a)), (i32 (TO_HIGH_HALF $b))), [], -1>;
