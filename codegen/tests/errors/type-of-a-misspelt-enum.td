// Flags: --gen-searchable-tables
include "tdgen/SearchableTable.td"
class Level;
def Levels : GenericEnum { let FilterClass = "Level"; }
class Csr { Level Needs = ?; }
def Csrs : GenericTable { let FilterClass = "Csr"; let Fields = ["Needs"]; string TypeOf_Needs = "Levles"; }
