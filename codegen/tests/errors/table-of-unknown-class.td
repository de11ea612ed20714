// Flags: --gen-searchable-tables
include "tdgen/SearchableTable.td"
class Register;
def Registers : GenericEnum { let FilterClass = "Regster"; }
