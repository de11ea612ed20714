include "tdgen/SearchableTable.td"

class Inst<string mnemonic, bits<4> opcode> {
  string Mnemonic = mnemonic;
  bits<4> Opcode = opcode;
  bit HasImmediate = false;
}

// Each operation comes with a register and with an immediate as its last operand.
multiclass Alu<bits<3> operation> {
  def _rr : Inst<!tolower(NAME), { 0, operation }>;
  let HasImmediate = true in
  def _ri : Inst<!tolower(NAME) # "i", { 1, operation }>;
}

defm ADD : Alu<1>;
defm SUB : Alu<2>;
defm XOR : Alu<3>;

def Encodings : GenericTable {
  let FilterClass = "Inst";
  let Fields = ["Opcode", "Mnemonic"];
  let PrimaryKey = ["Opcode"];
  let PrimaryKeyName = "decode";
}
