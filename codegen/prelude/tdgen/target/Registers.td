// Registers, their parts, and the classes that operands take them from.

// Names the `size` bits of a register that start at bit `offset`.
class SubRegIndex<int size, int offset = 0> {
  int Size = size;
  int Offset = offset;
  // Two indexes that reach this part when applied in turn.
  list<SubRegIndex> ComposedOf = [];
  // The parts that this one is made of, in order.
  list<SubRegIndex> CoveringSubRegIndices = [];
}

class ComposedSubRegIndex<SubRegIndex outer, SubRegIndex inner>
  : SubRegIndex<inner.Size, !add(outer.Offset, inner.Offset)> {
  let ComposedOf = [outer, inner];
}

class Register<string asm_name> {
  string AsmName = asm_name;
  bits<16> HWEncoding = 0;
  // Its largest parts, and an index for each.
  list<Register> SubRegs = [];
  list<SubRegIndex> SubRegIndices = [];
  // Registers that overlap it without sharing a part.
  list<Register> Aliases = [];
}

// Makes a register, such as `R0_R1`, of the first member of each set, another of the second of each,
// and so on. The def stands for all of them in a set.
class RegisterTuples<list<SubRegIndex> indexes, list<dag> sets, list<string> asm_names = []> {
  list<SubRegIndex> SubRegIndices = indexes;
  list<dag> SubRegs = sets;
  list<string> RegAsmNames = asm_names;
}

// What can stand in an instruction's `outs` and `ins`.
class DAGOperand;

// `members` is a set, in the order of allocation. `alignment` is in bits.
class RegisterClass<string namespace, list<ValueType> types, int alignment, dag members>
  : DAGOperand {
  string Namespace = namespace;
  list<ValueType> RegTypes = types;
  int Alignment = alignment;
  dag MemberList = members;
  // In bits. 0 stands for the size of the first type.
  int Size = 0;
  bit isAllocatable = true;
}

// The operators of sets. The nodes `add`, `sub`, `and`, `shl`, `trunc`, `rotl` and `rotr` are too.
def sequence;
def decimate;
def interleave;
