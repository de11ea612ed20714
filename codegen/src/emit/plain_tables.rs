//! The entries of the two emitters that `tdgen-tables` has.

use tdgen_tables::emit::{SearchableTables, Section};

use super::Emitter;

pub(crate) static RECORDS: Emitter = Emitter {
    flag: "gen-records",
    summary: "An enum for each --class, with a function for each field",
    wanted_types: |input| input.class_enums.wanted_types(),
    declare: |input, type_names| input.class_enums.declare(type_names),
    write: |scope, out| scope.input.class_enums.write(scope.names, out),
    ..Emitter::PLAIN
};

pub(crate) static SEARCHABLE_TABLES: Emitter = Emitter {
    flag: "gen-searchable-tables",
    summary: "Each GenericEnum and GenericTable, with its lookups",
    wanted_types: |input| SearchableTables(input.records).wanted_types(),
    write: |scope, out| SearchableTables(scope.records()).write(scope.names, out),
    ..Emitter::PLAIN
};
