// Flags: --gen-searchable-tables
include "tdgen/SearchableTable.td"
class Csr { int Key = 1; }
def A : Csr;
def Csrs : GenericTable { let FilterClass = "Csr"; let Fields = ["Key"]; let FilterClassField = "Key"; }
