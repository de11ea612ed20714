include "tdgen/InstrMapping.td"

class Alu<string form> : Instruction { string Form = form; }
def ADD : Alu<"register">;
def ADDI : Alu<"immediate">;

class WithImmediate : InstrMapping {
  let FilterClass = "Alu";
  let ColFields = ["Form"];
  let KeyCol = ["register"];
  let ValueCols = [["immediate"]];
}
