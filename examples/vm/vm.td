// A stack machine. A comment with three slashes becomes rustdoc.

/// What can follow an operation in the bytecode. Each takes one byte.
class Operand;
/// A number from -128 to 127.
def Number : Operand;
/// The position of an operation, in bytes from the start.
def Address : Operand;

def operands;

/// An operation of the machine.
class Op<bits<8> number, string summary> {
  /// Its first byte.
  bits<8> Code = number;
  /// What it does, in one sentence.
  string Summary = summary;
  /// The bytes after the first, with their names.
  dag Operands = (operands);
  /// How many values it takes from the stack.
  bits<2> Pops = 0;
}

def HALT : Op<0x00, "Ends the program.">;
let Operands = (operands Number:$value) in
def PUSH : Op<0x01, "Pushes a number.">;
let Pops = 1 in {
  def DUP : Op<0x02, "Repeats the top value.">;
  def OUT : Op<0x03, "Moves the top value to the output.">;
}

let Pops = 2 in {
  def ADD : Op<0x10, "Adds the top two values.">;
  /// The top value is taken from the one below it, so `PUSH 5`, `PUSH 3`, `SUB` leaves 2.
  def SUB : Op<0x11, "Subtracts.">;
  def MUL : Op<0x12, "Multiplies the top two values.">;
}

/// An operation that pops a value, and may go on elsewhere.
class Branch<bits<8> number, string test, bit on_zero, string inverse>
  : Op<number, "Jumps if the top value " # test # "."> {
  let Operands = (operands Address:$target);
  let Pops = 1;
  /// Whether it jumps on zero.
  bit OnZero = on_zero;
  // A def cannot name a later one, so this is a string. `build.rs` makes it a `Branch`.
  /// The branch that jumps just when this one does not.
  string Inverse = inverse;
}

def JZ : Branch<0x20, "is zero", true, "JNZ">;
def JNZ : Branch<0x21, "is not zero", false, "JZ">;
