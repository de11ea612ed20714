// Flags: --lint
include "tdgen/SearchableTable.td"
class Unit<string symbol> { string Symbol = symbol; int SYMBOL = 0; }
class Power<string symbol> : Unit<symbol>;
def Milliwatt : Power<"mW">;
def Megawatt : Power<"MW">;
def MegaWatt : Unit<"Mwatt">;
def megawatt;
def Units : GenericTable { let FilterClass = "Unit"; let Fields = ["Symbol"]; }
def bySymbol : SearchIndex { let Table = Units; let Key = ["Symbol"]; }
