// Flags: --gen-searchable-tables
include "tdgen/SearchableTable.td"
def byKey : SearchIndex { let Key = ["Key"]; }
