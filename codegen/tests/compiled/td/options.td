// What the options of tables are tried on. `build/main.rs` sets them.

include "tdgen/SearchableTable.td"
include "padding.td"

def operands;
class Slot;
def Local : Slot;

class Step<bits<16> number> {
  bits<16> Code = number;
  string Undoes = "";
  list<string> Then = [];
  dag Operands = (operands);
}
class Jump<bits<16> number, string inverse> : Step<number> { string Inverse = inverse; }

def JZ : Jump<17, "JNZ">;
def JNZ : Jump<5, "JZ">;
def CALL : Step<32> {
  let Then = ["RETURN", "JZ"];
  let Operands = (operands:$all Local:$to, -3, $bare, "text", [1, 2], (JZ 0b10), {1, ?});
}
def RETURN : Step<0> { let Undoes = "CALL"; }
// The errors of `FromStr` and `TryFrom` have these names.
def Error : Step<65535>;
def Err : Step<7>;
foreach n = Padding in def Far # n : Jump<!sub(9000, !mul(n, 3)), "JZ">;

class Level<int value> { int Value = value; }
def High : Level<0x7FFFFFFFFFFFFFFF>;
def Low : Level<0x8000000000000000>;
foreach n = Padding in def Level # n : Level<!sub(n, 50)>;
class Never : Level<0>;
class ParseLevelError;

class Cost<Step step, int cycles> {
  Step Of = step;
  list<Step> Path = [step, RETURN];
  dag Shape = (step cycles);
  int Def = cycles;
}
def CostOfCall : Cost<CALL, 3>;
def CostOfJz : Cost<JZ, 1>;
def CostOfReturn : Cost<RETURN, 2>;
foreach n = Padding in def Cost # n : Cost<!cast<Step>("Far" # n), 1>;
def Costs : GenericTable {
  let FilterClass = "Cost";
  let Fields = ["Of", "Path", "Shape", "Def"];
  let PrimaryKey = ["Of"];
  let PrimaryKeyName = "costOf";
}
def costOfPath : SearchIndex { let Table = Costs; let Key = ["Path"]; }
def costOfShape : SearchIndex { let Table = Costs; let Key = ["Shape"]; }

def Jumps : GenericTable {
  let FilterClass = "Jump";
  let Fields = ["Inverse", "Code", "Operands"];
  let PrimaryKey = ["Inverse"];
  let PrimaryKeyName = "jumpAgainst";
}
