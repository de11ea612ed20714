//! Reads classes and fields that a description need not have.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Field, FromValue, Record, Records};

/// The class that an emitter reads, or an error that says where to get it.
pub fn prelude_class<'a>(
    records: &'a Records,
    class: &str,
    file: &str,
) -> Result<Record<'a>, Error> {
    records
        .require_class(class)
        .map_err(|error| error.with_help(format!("add `include \"{file}\"`")))
}

/// The defs, by name, of a class that a description need not have.
pub fn defs_if_any<'a>(records: &'a Records, class: &str) -> Vec<Record<'a>> {
    records.class(class).map(Record::derived_defs).unwrap_or_default()
}

pub fn defs_in_source_order<'a>(records: &'a Records, class: &str) -> Vec<Record<'a>> {
    records.class(class).map(Record::derived_defs_in_source_order).unwrap_or_default()
}

/// A field that `def` may lack or leave unset.
pub fn optional<'a, T: FromValue<'a>>(def: Record<'a>, field: &str) -> Result<Option<T>, Error> {
    def.field(field).map_or(Ok(None), Field::get)
}

/// A list that `def` may lack or leave unset.
pub fn list_if_any<'a, T: FromValue<'a>>(def: Record<'a>, field: &str) -> Result<Vec<T>, Error> {
    Ok(optional(def, field)?.unwrap_or_default())
}

/// The names of the defs in a list.
pub fn names_in<'a>(def: Record<'a>, field: &str) -> Result<Vec<&'a str>, Error> {
    Ok(def.get::<Vec<Record>>(field)?.into_iter().map(Record::name).collect_vec())
}

pub fn is_set(def: Record<'_>, field: &str) -> Result<bool, Error> {
    Ok(optional(def, field)?.unwrap_or(false))
}
