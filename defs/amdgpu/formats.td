// What instructions take as operands, and how they can be encoded.

// An operand in a register of either bank, or a constant. Where it `Negates` or takes the `Absolute`
// value, an `fneg` or `fabs` before it costs nothing.
class Slot<ValueType type, string suffix, bit negates = false, bit absolute = negates>
  : RegisterOperand<!cond(!eq(type, i1) : Masks64, !eq(type.Size, 64) : VectorPairs, true : Vectors)> {
  ValueType Type = type;
  string Suffix = suffix;
  bit Negates = negates;
  bit Absolute = absolute;
  // What a processor must have to compute in this type.
  list<Predicate> Needs = !cond(!eq(type, f16) : [HasHalves], !eq(type, v2f16) : [HasPacked], true : []);
}

def B32   : Slot<i32, "b32">;
def U32   : Slot<i32, "u32">;
def U64   : Slot<i64, "u64">;
def Mask  : Slot<i1, "">;
def F16   : Slot<f16, "f16", negates = true>;
def F32   : Slot<f32, "f32", negates = true>;
def F64   : Slot<f64, "f64", negates = true>;
def F16X2 : Slot<v2f16, "f16", negates = true, absolute = false>;
foreach slot = [F16, F32, F64] in def Plain # slot : Slot<slot.Type, slot.Suffix>;

// The integers and the floats that need no literal.
class IntegerRange<int lowest, int highest> {
  int Lowest = lowest;
  int Highest = highest;
}
def InlineIntegers : IntegerRange<-16, 64>;
class InlineConstant<string text> { string Text = text; }
foreach sign = ["", "-"] in
  foreach text = ["0.5", "1.0", "2.0", "4.0"] in
    def !if(!empty(sign), "Plus", "Minus") # text : InlineConstant<sign # text>;

// The backend picks among an instruction's encodings, which are the variants of its assembly. The
// default is the short one.
def LongSyntax  : AsmWriter<1>;
def SdwaSyntax  : AsmWriter<2>;

// What `${operand:selection}` stands for: the part of its register that SDWA reads or writes.
class Selection<string text> { string Text = text; }
def Whole    : Selection<"DWORD">;
def HighHalf : Selection<"WORD_1">;

// What `${d:pairs}` stands for. Each is a list with a bit for each source, and is left out if all are `usual`.
class PairOption<string text, bit usual> {
  string Text = text;
  bit Usual = usual;
}
def ReadsHighHalf : PairOption<"op_sel_hi", true>;
def NegatesLow    : PairOption<"neg_lo", false>;
def NegatesHigh   : PairOption<"neg_hi", false>;

// What hazards tell instructions apart by.
class Trait;
foreach name = ["OnScalarUnit", "OnVectorUnit", "Transcendental", "OnBothHalves", "ReadsVcc",
                "ReadsOneLane"] in
  def name : Trait;

defvar ResultNames = ["d", "flag"];
defvar SourceNames = ["a", "b", "c", "mask"];

class Names<list<Slot> results, list<Slot> sources> {
  list<string> Outputs = !foreach(index, !range(results), ResultNames[index]);
  list<string> Inputs = !foreach(index, !range(sources), SourceNames[index]);
}

class Gcn<string mnemonic, list<Slot> results, list<Slot> sources, bit short = false> : Instruction {
  list<Slot> Results = results;
  list<Slot> Sources = sources;
  list<Trait> Traits = [OnVectorUnit];
  // A short form has no modifiers. Its second source is a vector register, and its mask is vcc.
  bit HasShortForm = short;
  // Whether it can work on the high half of a register, where the processor has SDWA.
  bit HasSdwaForm = !and(short, !lt(sources[0].Type.Size, 64));
  // The same with its first two sources swapped, on the scalar unit, and adding to its result.
  Gcn Reversed = ?;
  Gcn Scalar = ?;
  Gcn Accumulating = ?;

  defvar outputs = Names<results, sources>.Outputs;
  defvar inputs = Names<results, sources>.Inputs;
  let OutOperandList = !dag(outs, results, outputs);
  let InOperandList = !dag(ins, sources, inputs);
  defvar selections = !if(!eq(results[0], Mask), "", " dst_sel:${d:selection} dst_unused:UNUSED_PAD")
                      # " src0_sel:${a:selection}" # !if(!gt(!size(sources), 1), " src1_sel:${b:selection}", "");
  let AsmString = mnemonic # !if(short, "{_e32|_e64|_sdwa}", "") # " $" # !interleave(outputs # inputs, ", $")
                  # !if(short, "{||" # selections # "}", "") # "${d:pairs}";
}

// Selected for `op`, whose operands are its sources.
class Operation<string mnemonic, SDPatternOperator op, list<Slot> results, list<Slot> sources,
                bit short = false> : Gcn<mnemonic, results, sources, short> {
  defvar names = Names<results, sources>;
  let Pattern = [!con(!dag(set, !foreach(slot, results, slot.Type), names.Outputs),
                      (set !dag(op, !foreach(slot, sources, slot.Type), names.Inputs)))];
}

class OnScalars { list<Trait> Traits = [OnScalarUnit]; }

// An instruction with no operands.
class Fixed<string text> : Inst<(outs), (ins), text> { let hasSideEffects = true; }

// `v_stem_f32` and so on, with `count` sources of the result's type. Three sources have no short
// form, nor have two doubles or pairs.
class Alu<string stem, SDPatternOperator op, Slot slot, int count, bit short = true>
  : Operation<"v_" # !if(slot.Type.isVector, "pk_", "") # stem # "_" # slot.Suffix, op, [slot],
              !listsplat(slot, count),
              !and(short, !not(slot.Type.isVector), !lt(count, !if(!eq(slot, F64), 2, 3)))> {
  let Traits = [OnVectorUnit] # !if(slot.Type.isVector, [OnBothHalves], []);
}

// The instructions for `op`, which make it legal. `V_X_F32` has `S_X_F32` for a twin, if that exists.
multiclass Native<SDNode op, list<Slot> slots, string stem = !tolower(!substr(NAME, 2)),
                  list<Predicate> predicates = [], bit short = true> {
  foreach slot = slots in let Predicates = predicates # slot.Needs in {
    def _ # slot : Alu<stem, op, slot, op.TypeProfile.NumOperands, short> {
      let isCommutable = !not(!empty(!filter(property, op.Properties, !eq(property, SDNPCommutative))));
      defvar twin = "S" # !substr(NAME, 1) # "_" # slot;
      let Scalar = !if(!exists<Gcn>(twin), !cast<Gcn>(twin), ?);
    }
    def : Legal<[op], [slot.Type]>;
  }
}
