// Tables that llvm-tblgen generates too, with many ties among their keys.

include "llvm/TableGen/SearchableTable.td"

class Rank<bits<4> value> { bits<4> Value = value; }
def High : Rank<2>;
def Low : Rank<9>;
def Middle : Rank<5>;
def Ranks : GenericEnum { let FilterClass = "Rank"; let ValueField = "Value"; }

class Entry<string name, bits<8> code_point, Rank rank> {
  string Name = name;
  bits<8> CodePoint = code_point;
  Rank Level = rank;
  bit IsListed = !ne(code_point, 1);
  code Action = [{ run(); }];
}
foreach name = ["b", "A", "_c", "Zz", "a10", "a9"] in
  foreach code_point = [200, 1, 3] in
    foreach rank = [Middle, Low, High] in
      def : Entry<name, code_point, rank>;

class Table<list<string> fields> : GenericTable {
  let FilterClass = "Entry";
  let Fields = fields;
  string TypeOf_Level = "Ranks";
}
def Unkeyed : Table<["Name", "Level", "CodePoint", "IsListed"]>;
def ByCodePoint : Table<["Level", "Name", "CodePoint", "Action"]> {
  let FilterClassField = "IsListed";
  let PrimaryKey = ["CodePoint"];
  let PrimaryKeyName = "lookupByCodePoint";
}
