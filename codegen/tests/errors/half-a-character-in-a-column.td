// Flags: --gen-searchable-tables
include "tdgen/SearchableTable.td"
class Csr { string Key = !substr("été", 0, 1); }
def A : Csr;
def Csrs : GenericTable { let FilterClass = "Csr"; let Fields = ["Key"]; }
