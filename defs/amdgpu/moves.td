// Entering and leaving a function, moves, and operations on bits.

// A function starts by waiting for whatever its caller has in flight.
class Entry<string text> : Fixed<text>;
def S_WAITCNT : Entry<"s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)">, Requires<[HasOneCounter]>;
foreach counter = ["loadcnt_dscnt", "expcnt", "samplecnt", "bvhcnt", "kmcnt"] in
  def S_WAIT_ # !toupper(counter) : Entry<"s_wait_" # counter # " 0x0">, Requires<[HasSplitCounters]>;

def S_RETURN : Fixed<"s_setpc_b64 s[30:31]"> { let isReturn = true; }
// A shader ends, or runs on into code that the driver adds for its results.
def S_ENDPGM : Fixed<"s_endpgm">;
def SHADER_EPILOG : Fixed<"; return to shader part epilog">;

def S_MOV_B32 : Gcn<"s_mov_b32", [B32], [B32]>, OnScalars;
def V_MOV_B32 : Gcn<"v_mov_b32", [B32], [B32], short = true> { let HasSdwaForm = false; }

// These only regroup registers, so they leave no code.
let isPseudo = true in {
  def SAME      : Gcn<"", [B32], [B32]>;
  def LOW_WORD  : Gcn<"", [B32], [PlainF64]>;
  def HIGH_WORD : Gcn<"", [B32], [PlainF64]>;
  def WORD_PAIR : Gcn<"", [PlainF64], [B32, B32]>;
}

def : Pat<(i32 (extractelt v2i32:$a, (i32 0))), (LOW_WORD $a)>;
def : Pat<(i32 (extractelt v2i32:$a, (i32 1))), (HIGH_WORD $a)>;
def : Pat<(v2i32 (build_vector i32:$a, i32:$b)), (WORD_PAIR $a, $b)>;

foreach types = [[i16, f16], [i32, f32], PairTypes] in def : Legal<[bitconvert], types>, From<types>;
let Predicates = [HasHalves] in {
  def : Legal<[bitconvert], [i32, f32]>, From<[v2f16]>;
  def : Legal<[bitconvert], [v2f16]>, From<[i32, f32]>;
}

foreach op = [and, or, xor] in let isCommutable = true in {
  defvar name = !toupper(op.Opcode);
  def S_ # name # _B32 : Gcn<"s_" # op # "_b32", [B32], [B32, B32]>, OnScalars;
  def V_ # name # _B32 : Alu<op.Opcode, op, B32, 2> {
    let Scalar = !cast<Gcn>("S_" # name # "_B32");
  }
  foreach lanes = [32, 64] in
    def S_ # name # _MASK # lanes : Operation<"s_" # op # "_b" # lanes, op, [Mask], [Mask, Mask]>,
      OnScalars, Requires<[!cast<Predicate>("IsWave" # lanes)]>;
}
def : Legal<[and, or, xor], [i1, i32]>;

// Where no instruction takes them as modifiers, signs are changed as bits.
multiclass OnSign<dag source, Gcn instruction, bit inverted = false> {
  foreach type = [f16, v2f16, f32, f64] in {
    defvar signs = !cond(!eq(type, f16) : 0x8000, !eq(type, v2f16) : 0x80008000, true : 0x80000000);
    defvar mask = (i32 !if(inverted, !xor(signs, !if(!eq(type, f16), 0xFFFF, 0xFFFFFFFF)), signs));
    def : Pat<(type source), !if(!eq(type, f64),
                                 (WORD_PAIR (i32 (LOW_WORD $a)), (i32 (instruction mask, (i32 (HIGH_WORD $a))))),
                                 (instruction mask, $a))>;
  }
}

defm : OnSign<(fneg node:$a), V_XOR_B32>;
defm : OnSign<(fabs node:$a), V_AND_B32, inverted = true>;
defm : OnSign<(fneg (fabs node:$a)), V_OR_B32>;

def : Legal<[fneg, fabs], [f16, f32, f64]>;
def : Legal<[fneg, fabs], [v2f16]>, When<[HasHalves]>;
