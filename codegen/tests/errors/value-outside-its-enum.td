// Flags: --gen-searchable-tables
include "tdgen/SearchableTable.td"
class Kind;
class Level : Kind;
def Stray : Kind;
def Levels : GenericEnum { let FilterClass = "Level"; }
class Csr { Kind Needs = ?; }
def Status : Csr { let Needs = Stray; }
def Csrs : GenericTable { let FilterClass = "Csr"; let Fields = ["Needs"]; string TypeOf_Needs = "Levels"; }
