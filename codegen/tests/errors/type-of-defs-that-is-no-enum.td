// Flags: --gen-searchable-tables
include "tdgen/SearchableTable.td"
class Level;
class Csr { Level Key = ?; }
def Csrs : GenericTable { let FilterClass = "Csr"; let Fields = ["Key"]; string TypeOf_Key = "Level"; }
