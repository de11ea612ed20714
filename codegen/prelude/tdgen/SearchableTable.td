// The classes that `--gen-searchable-tables` reads.

#ifndef TDGEN_SEARCHABLE_TABLE
#define TDGEN_SEARCHABLE_TABLE

// A def of this class becomes a Rust enum.
class GenericEnum {
  // Each def of this class is a variant.
  string FilterClass;
  // The field that names a variant. If unset, the def's own name does.
  string NameField;
  // The field that numbers a variant. If unset, they count from 0 in the order of their names.
  string ValueField;
}

// A def of this class becomes a table. To give the column `X` the type of a GenericEnum, add
// `string TypeOf_X = "TheEnum";` to the def.
class GenericTable {
  // Each def of this class is a row.
  string FilterClass;
  // If set, a `bit` field: only the defs in which it is 1 are rows.
  string FilterClassField;
  // The fields that become columns.
  list<string> Fields;

  // If set, the columns that the rows are sorted by.
  list<string> PrimaryKey;
  // The function that finds a row by those columns.
  string PrimaryKeyName;
  // Makes that function give every row with the key, not only the first.
  bit PrimaryKeyReturnRange = false;

  // Accepted for descriptions that llvm-tblgen reads too. They change nothing in Rust.
  string CppTypeName = FilterClass;
  bit PrimaryKeyEarlyOut = false;
}

// A def of this class becomes a function that finds a row of `Table` by the columns in `Key`.
class SearchIndex {
  GenericTable Table;
  list<string> Key;

  // Changes nothing in Rust.
  bit EarlyOut = false;
}

// The older way. A class `C` that inherits from only this one gets a table `CsList` of all its
// fields, a function `lookupCByF` for each searchable field `F`, and an enum `CValues`, whose
// variants are named and numbered as those of a GenericEnum. If `EnumValueField` is unset, and
// `EnumNameField` is unset or the defs have no `Name`, there is no enum.
class SearchableTable {
  list<string> SearchableFields;
  string EnumNameField = "Name";
  string EnumValueField;
}

#endif
