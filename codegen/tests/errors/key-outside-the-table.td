// Flags: --gen-searchable-tables
include "tdgen/SearchableTable.td"
class Csr { int Encoding = 0; string Name = ""; }
def Csrs : GenericTable { let FilterClass = "Csr"; let Fields = ["Name"]; }
def byEncoding : SearchIndex { let Table = Csrs; let Key = ["Encoding"]; }
