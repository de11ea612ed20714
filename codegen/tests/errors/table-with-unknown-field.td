// Flags: --gen-searchable-tables
include "tdgen/SearchableTable.td"
class Csr { int Encoding = 0; }
def Status : Csr;
def Csrs : GenericTable { let FilterClass = "Csr"; let Fields = ["Encodng"]; }
