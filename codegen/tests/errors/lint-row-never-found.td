// Flags: --lint
include "tdgen/SearchableTable.td"
class Op<bits<8> number> { bits<8> Code = number; string Text = NAME; }
def ADD : Op<1>;
// Its text finds it.
def SUB : Op<1>;
def XOR : Op<1> { let Text = "SUB"; }
def Ops : GenericTable {
  let FilterClass = "Op";
  let Fields = ["Code", "Text"];
  let PrimaryKey = ["Code"];
  let PrimaryKeyName = "byCode";
}
def byText : SearchIndex { let Table = Ops; let Key = ["Text"]; }
def AllOps : GenericTable {
  let FilterClass = "Op";
  let Fields = ["Code"];
  let PrimaryKey = ["Code"];
  let PrimaryKeyName = "allByCode";
  let PrimaryKeyReturnRange = true;
}
