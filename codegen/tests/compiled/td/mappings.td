include "tdgen/InstrMapping.td"

class Alu<string operation, string form> : Instruction {
  string Operation = operation;
  string Form = form;
}
def ADD : Alu<"add", "register">;
def ADDI : Alu<"add", "immediate">;
def MUL : Alu<"mul", "register">;

def withImmediate : InstrMapping {
  let FilterClass = "Alu";
  let RowFields = ["Operation"];
  let ColFields = ["Form"];
  let KeyCol = ["register"];
  let ValueCols = [["immediate"]];
}

// Up to here, this is the example of the manual.

include "padding.td"
foreach n = Padding in {
  def PAD # n : Alu<"pad" # n, "register">;
  def PADI # n : Alu<"pad" # n, "immediate">;
}

class Space;
def Near : Space;
def Far : Space;

class Load<Space space, bits<2> width, bit is_signed> : Instruction {
  Space From = space;
  bits<2> Width = width;
  bit IsSigned = is_signed;
}
foreach space = [Near, Far] in {
  def LB # space : Load<space, 0, true>;
  def LBU # space : Load<space, 0, false>;
  def LH # space : Load<space, 1, true>;
}
def LWFar : Load<Far, 2, true>;

let FilterClass = "Load" in {
  def widen : InstrMapping {
    let RowFields = ["From"];
    let ColFields = ["Width", "IsSigned"];
    let KeyCol = ["0", "true"];
    let ValueCols = [["{ 0, 1 }", "1"], ["2", "1"]];
  }
  // Its name is a keyword of Rust.
  def move : InstrMapping {
    let RowFields = ["Width", "IsSigned"];
    let ColFields = ["From"];
    let KeyCol = ["Far"];
    let ValueCols = [["Near"], ["Far"]];
  }
  def column : InstrMapping {
    let ColFields = ["Width"];
    let KeyCol = ["3"];
    let ValueCols = [["2"]];
  }
}
