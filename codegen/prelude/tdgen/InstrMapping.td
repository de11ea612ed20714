// Relations between instructions, such as that of a branch to its opposite. `--gen-instr-mappings`
// makes a function of each.

#ifndef TDGEN_INSTR_MAPPING
#define TDGEN_INSTR_MAPPING

include "tdgen/Target.td"

// Lays some instructions out as a table, and leads from one column to the others.
class InstrMapping {
  // The name of the class whose instructions take part.
  string FilterClass;
  // The names of the fields in which the instructions of a row agree.
  list<string> RowFields = [];
  // The names of the fields that tell the columns apart.
  list<string> ColFields = [];
  // The values of those fields in the column that the function starts from.
  list<string> KeyCol = [];
  // Their values in each column that it can lead to.
  list<list<string>> ValueCols = [];
}

#endif
