// Flags: --gen-searchable-tables
include "tdgen/SearchableTable.td"
class Level { string Rank = "high"; }
def Machine : Level;
def Levels : GenericEnum { let FilterClass = "Level"; let ValueField = "Rank"; }
