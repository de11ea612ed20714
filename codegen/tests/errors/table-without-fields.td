// Flags: --gen-searchable-tables
include "tdgen/SearchableTable.td"
class Csr;
def Csrs : GenericTable { let FilterClass = "Csr"; }
