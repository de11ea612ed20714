// Flags: --gen-searchable-tables
include "tdgen/SearchableTable.td"
class Csr { int Encoding; }
def Status : Csr;
def Csrs : GenericTable { let FilterClass = "Csr"; let Fields = ["Encoding"]; }
def byEncoding : SearchIndex { let Table = Csrs; let Key = ["Encoding"]; }
