include "llvm/TableGen/SearchableTable.td"
include "padding.td"

class Unit;
def Fpu : Unit;
def Alu : Unit;
// These keep their own spellings, and the first is also that of a parameter.
def row_ : Unit;
def ROW : Unit;

class Access<string name, bits<10> value> { string Name = name; bits<10> Value = value; }
def ReadOnly : Access<"read", 300>;
def ReadAlias : Access<"load", 300>;
def ReadWrite : Access<"both", 7>;
def AccessKind : GenericEnum {
  let FilterClass = "Access";
  let NameField = "Name";
  let ValueField = "Value";
}

class Level;
def Zeta : Level;
def Alpha : Level;
def Privilege : GenericEnum { let FilterClass = "Level"; }

class Octet<bits<8> value> { bits<8> Value = value; }
foreach value = 0...255 in def Octet # value : Octet<value>;
def EveryByte : GenericEnum { let FilterClass = "Octet"; let ValueField = "Value"; }

class Owner;
def Kernel : Owner;
def KERNEL : Owner;

class Csr<string name, bits<12> encoding, Access access = ReadWrite, Unit unit = Alu> {
  string Name = name;
  bits<12> Encoding = encoding;
  Access Rights = access;
  Unit Row = unit;
  Owner OwnedBy = Kernel;
  code Requires = [{ {} }];
  int Mask = 0;
  int Reset = ?;
  bit IsListed = true;
}
def : Csr<"status", 0x300> { let Requires = [{ {Toy::FeatureS} }]; let Reset = -1; let Mask = 12; }
def : Csr<"Cycle", 0xC00, ReadOnly>;
def : Csr<"clock", 0xC00, ReadOnly, Fpu> { let OwnedBy = KERNEL; }
def : Csr<"_under", 0x001>;
def : Csr<"hidden", 0x002> { let IsListed = false; }

def CsrTable : GenericTable {
  let FilterClass = "Csr";
  let FilterClassField = "IsListed";
  let Fields = ["Name", "Encoding", "Rights", "Row", "OwnedBy", "Requires", "Mask", "Reset"];
  string TypeOf_Rights = "AccessKind";
  string TypeOf_Requires = "code";
  string TypeOf_Mask = "std::bitset<4>";
  let PrimaryKey = ["Encoding"];
  let PrimaryKeyName = "lookupCsrsByEncoding";
  let PrimaryKeyReturnRange = true;
}
def lookupCsrByName : SearchIndex { let Table = CsrTable; let Key = ["Name"]; }
def lookupCsrByUse : SearchIndex { let Table = CsrTable; let Key = ["Rights", "Row"]; }
def lookupCsrByOwner : SearchIndex { let Table = CsrTable; let Key = ["OwnedBy"]; }

// Ties go by the names of defs, though the enum is in source order.
class Port<Unit unit> { Unit Owner = unit; list<string> Tags = ["io", ?]; }
def : Port<Fpu>;
def : Port<Alu>;
def Ports : GenericTable {
  let FilterClass = "Port";
  let Fields = ["Tags", "Owner"];
  let PrimaryKey = ["Owner"];
  let PrimaryKeyName = "lookupPortByOwner";
}
def lookupPortByTags : SearchIndex { let Table = Ports; let Key = ["Tags"]; }

class Missing { int Key = 0; }
def NoRows : GenericTable {
  let FilterClass = "Missing";
  let Fields = ["Key"];
  let PrimaryKey = ["Key"];
  let PrimaryKeyName = "lookupMissing";
}

class Barrier<string name, bits<4> encoding> : SearchableTable {
  let SearchableFields = ["Name", "Encoding"];
  let EnumValueField = "Encoding";
  string Name = name;
  bits<4> Encoding = encoding;
}
def : Barrier<"sy", 15>;
def : Barrier<"ld", 13>;

// With no `EnumValueField`, and with nothing to name variants after.
class Hint<string name> : SearchableTable { let SearchableFields = ["Name"]; string Name = name; }
def : Hint<"yield">;
def : Hint<"nop">;
class Delay<int cycles> : SearchableTable { let SearchableFields = ["Cycles"]; int Cycles = cycles; }
def : Delay<3>;

// Keys that differ only in case.
class Measure<string symbol, string per, int id> { string Symbol = symbol; string Per = per; int Id = id; }
def : Measure<"mW", "h", 1>;
def : Measure<"MW", "h", 2>;
def : Measure<"MW", "H", 3>;
def : Measure<"mW", "s", 4>;
def : Measure<"MW", "S", 5>;
def Measures : GenericTable {
  let FilterClass = "Measure";
  let Fields = ["Id", "Symbol", "Per"];
  let PrimaryKey = ["Symbol"];
  let PrimaryKeyName = "measures";
  let PrimaryKeyReturnRange = true;
}
def Rates : GenericTable {
  let FilterClass = "Measure";
  let Fields = ["Id", "Symbol", "Per"];
  let PrimaryKey = ["Symbol", "Per"];
  let PrimaryKeyName = "rates";
  let PrimaryKeyReturnRange = true;
}
def measure : SearchIndex { let Table = Measures; let Key = ["Symbol"]; }
def rate : SearchIndex { let Table = Measures; let Key = ["Symbol", "Per"]; }
def numberedMeasure : SearchIndex { let Table = Measures; let Key = ["Id", "Symbol"]; }

foreach i = Padding in {
  def : Measure<"pad" # i, "", 0>;
  def : Csr<"pad" # i, !add(0x400, i)>;
  def PadAccess # i : Access<"pad" # i, 1000>;
  def : Barrier<"pad" # i, 0>;
}
