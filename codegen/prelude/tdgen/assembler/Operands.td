// Operands that say what they are. `NumberFormat` has the fields to set.
//
// A register operand is its class. It is encoded as the low bits of each member's `HWEncoding`.

// In a pattern, it matches the constants that it can hold. Those are sign-extended from `type`.
class Imm<int width, bit signed, ValueType type>
  : Operand<type>, NumberFormat<width, signed>, ImmLeaf<type, ""> {
  let ImmediateCode = !interleave([
    "let (scale, offset) = (" # Scale # "_i128, i128::from(imm) - (" # Bias # "));",
    "let lowest = " # !if(IsSigned, "-(1_i128 << " # !sub(Width, 1) # ")", "0_i128") # ";",
    "offset % (scale * " # Alignment # ") == 0",
    "    && (lowest..lowest + (1 << " # Width # ")).contains(&(offset / scale))"
    # !if(IsNonZero, " && imm != 0", "")
    # !if(!eq(Min, 0x8000000000000000), "", " && imm >= " # Min)
    # !if(!eq(Max, 0x7FFFFFFFFFFFFFFF), "", " && imm <= " # Max)], "\n");
}

class UImm<int width, ValueType type = i32> : Imm<width, false, type>;
class SImm<int width, ValueType type = i32> : Imm<width, true, type>;

// Where a branch goes. It can be a label.
class PCRelative<int width> : Operand<OtherVT>, NumberFormat<width, true> {
  let IsPCRelative = true;
}

// A whole address. It can be a label.
class AbsoluteAddress<int width> : Operand<OtherVT>, NumberFormat<width, false> {
  let TakesLabel = true;
  let IsHex = true;
}

// One of `names`, and nothing else. It gets an enum of its own.
class NamedImm<int width, list<NamedValue> names> : Operand<i32>, NumberFormat<width, false> {
  let Names = names;
  let TakesOnlyNames = true;
}

// A number that `decoder` and `encoder` compute. No value is outside `min` to `max`.
class CodedImm<int width, int min, int max, code decoder, code encoder, ValueType type = i32>
  : Operand<type>, NumberFormat<width, false> {
  let Min = min;
  let Max = max;
  let DecoderCode = decoder;
  let EncoderCode = encoder;
}

// As in `CompoundOperand<i32, (ops GPR:$base, simm12:$offset), "${offset}(${base})">`.
// `Inst` has a field for each part, of the part's name or of the one that the instruction gives it.
class CompoundOperand<ValueType type, dag parts, string asm> : Operand<type> {
  let MIOperandInfo = parts;
  string AsmString = asm;
}
