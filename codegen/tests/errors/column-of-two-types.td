// Flags: --gen-searchable-tables
include "tdgen/SearchableTable.td"
class Csr;
def A : Csr { int Key = 1; }
def B : Csr { string Key = "1"; }
def Csrs : GenericTable { let FilterClass = "Csr"; let Fields = ["Key"]; }
