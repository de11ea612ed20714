// Flags: --gen-searchable-tables
include "tdgen/SearchableTable.td"
class Csr { int Encoding = 0; }
def Csrs : GenericTable { let FilterClass = "Csr"; let Fields = ["Encoding"]; let PrimaryKey = Fields; }
