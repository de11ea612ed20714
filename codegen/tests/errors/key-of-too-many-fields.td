// Flags: --gen-searchable-tables
include "tdgen/SearchableTable.td"
class Csr { int Key = 1; }
def Csrs : GenericTable { let FilterClass = "Csr"; let Fields = ["Key"]; }
def byKey : SearchIndex { let Table = Csrs; let Key = !listsplat("Key", 65); }
