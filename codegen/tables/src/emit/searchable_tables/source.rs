//! Reads the defs that describe tables. The older `SearchableTable` is put in the same terms.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Field, Record, Records, closest_name};

use crate::fields::{defs_if_any, prelude_class};

#[derive(Default)]
pub(super) struct Source<'a> {
    pub(super) enums: Vec<EnumSource<'a>>,
    pub(super) tables: Vec<TableSource<'a>>,
}

/// The name of a field of the rows, and the setting that gave it.
#[derive(Clone, Copy)]
pub(super) struct FieldName<'a> {
    pub name: &'a str,
    pub given_by: Field<'a>,
}

pub(super) struct EnumSource<'a> {
    pub name: String,
    /// The comment on its def.
    pub doc: String,
    pub class: Record<'a>,
    pub name_field: Option<FieldName<'a>>,
    pub value_field: Option<FieldName<'a>>,
}

pub(super) struct TableSource<'a> {
    pub name: String,
    /// The record that describes the table, and holds its `TypeOf_` fields.
    pub description: Record<'a>,
    pub class: Record<'a>,
    pub filter: Option<FieldName<'a>>,
    pub fields: Vec<FieldName<'a>>,
    pub primary_key: Vec<FieldName<'a>>,
    pub indexes: Vec<IndexSource<'a>>,
}

pub(super) struct IndexSource<'a> {
    pub name: String,
    pub key: Vec<FieldName<'a>>,
    pub returns_all: bool,
}

const LEGACY_CLASS: &str = "SearchableTable";

impl<'a> Source<'a> {
    pub fn find(records: &'a Records) -> Result<Self, Error> {
        let mut source = Source::default();
        for def in defs_if_any(records, "GenericEnum") {
            let (name_field, value_field) =
                (one_name(def, "NameField")?, one_name(def, "ValueField")?);
            source.enums.push(EnumSource {
                name: def.name().to_owned(),
                doc: def.doc(),
                class: filter_class(def)?,
                name_field,
                value_field,
            });
        }
        let search_indexes = defs_if_any(records, "SearchIndex");
        for index in &search_indexes {
            index.get::<Record>("Table")?;
        }
        for def in defs_if_any(records, "GenericTable") {
            source.tables.push(generic_table(def, &search_indexes)?);
        }
        if let Some(legacy) = records.class(LEGACY_CLASS) {
            for class in records.classes().filter(|class| class.superclasses() == [legacy]) {
                source.add_legacy_table(class, legacy)?;
            }
        }
        if source.enums.is_empty() && source.tables.is_empty() {
            prelude_class(records, "GenericTable", "tdgen/SearchableTable.td")?;
        }
        Ok(source)
    }

    fn add_legacy_table(&mut self, class: Record<'a>, legacy: Record<'a>) -> Result<(), Error> {
        let name = class.name();
        if has_enum(class, legacy)? {
            self.enums.push(EnumSource {
                doc: String::new(),
                name: format!("{name}Values"),
                class,
                name_field: one_name(class, "EnumNameField")?,
                value_field: one_name(class, "EnumValueField")?,
            });
        }
        let own_fields = class.fields().filter(|field| legacy.field(field.name()).is_none());
        let index = |key: FieldName<'a>| IndexSource {
            name: format!("lookup{name}By{}", key.name),
            key: vec![key],
            returns_all: false,
        };
        self.tables.push(TableSource {
            name: format!("{name}sList"),
            description: class,
            class,
            filter: None,
            fields: own_fields
                .map(|field| FieldName { name: field.name(), given_by: field })
                .collect_vec(),
            primary_key: Vec::new(),
            indexes: names(class, "SearchableFields")?.into_iter().map(index).collect_vec(),
        });
        Ok(())
    }
}

/// A `SearchableTable` has none if nothing names or numbers its variants.
fn has_enum(class: Record, legacy: Record) -> Result<bool, Error> {
    if one_name(class, "EnumValueField")?.is_some() {
        return Ok(true);
    }
    let Some(name_field) = class.get::<Option<&str>>("EnumNameField")? else { return Ok(false) };
    let is_default = legacy.get::<Option<&str>>("EnumNameField")? == Some(name_field);
    Ok(!is_default || class.derived_defs().iter().all(|def| def.field(name_field).is_some()))
}

fn generic_table<'a>(
    def: Record<'a>,
    search_indexes: &[Record<'a>],
) -> Result<TableSource<'a>, Error> {
    let mut indexes = Vec::new();
    let primary_key = names(def, "PrimaryKey")?;
    if !primary_key.is_empty() {
        // Older releases have no such field.
        let returns_all = def.field("PrimaryKeyReturnRange").map_or(Ok(false), Field::get)?;
        indexes.push(IndexSource {
            name: def.get("PrimaryKeyName")?,
            key: primary_key.clone(),
            returns_all,
        });
    }
    for &index in search_indexes {
        if index.get::<Record>("Table")? == def {
            indexes.push(IndexSource {
                name: index.name().to_owned(),
                key: required_names(index, "Key")?,
                returns_all: false,
            });
        }
    }
    Ok(TableSource {
        name: def.name().to_owned(),
        description: def,
        class: filter_class(def)?,
        filter: one_name(def, "FilterClassField")?,
        fields: required_names(def, "Fields")?,
        primary_key,
        indexes,
    })
}

fn filter_class(def: Record) -> Result<Record, Error> {
    let field = def.require_field("FilterClass")?;
    let (name, records) = (field.get()?, def.records());
    records.class(name).ok_or_else(|| {
        suggest(
            field.error(format!("there is no class `{name}`")),
            name,
            records.classes().map(Record::name),
        )
    })
}

fn one_name<'a>(record: Record<'a>, setting: &str) -> Result<Option<FieldName<'a>>, Error> {
    let Some(given_by) = record.field(setting) else { return Ok(None) };
    let name = given_by.get::<Option<&str>>()?.filter(|name| !name.is_empty());
    Ok(name.map(|name| FieldName { name, given_by }))
}

fn names<'a>(record: Record<'a>, setting: &str) -> Result<Vec<FieldName<'a>>, Error> {
    let given_by = record.require_field(setting)?;
    Ok(given_by
        .get::<Option<Vec<_>>>()?
        .into_iter()
        .flatten()
        .map(|name| FieldName { name, given_by })
        .collect_vec())
}

fn required_names<'a>(record: Record<'a>, setting: &str) -> Result<Vec<FieldName<'a>>, Error> {
    match names(record, setting)? {
        none if none.is_empty() => Err(record
            .require_field(setting)?
            .error(format!("`{}` needs at least one name in `{setting}`", record.name()))),
        names => Ok(names),
    }
}

impl<'a> FieldName<'a> {
    /// This field in each of `defs`.
    pub fn in_each(self, defs: &[Record<'a>]) -> Result<Vec<Field<'a>>, Error> {
        defs.iter().map(|&def| self.of(def)).try_collect_vec()
    }

    pub fn of(self, record: Record<'a>) -> Result<Field<'a>, Error> {
        record.field(self.name).ok_or_else(|| {
            let message = format!("`{}` has no field `{}`", record.name(), self.name);
            let error =
                self.given_by.error(message).with_note_at("it is defined here", record.location());
            suggest(error, self.name, record.fields().map(Field::name))
        })
    }
}

pub(super) fn suggest<'a>(
    error: Error,
    written: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> Error {
    match closest_name(written, candidates) {
        Some(name) => error.with_help(format!("did you mean `{name}`?")),
        None => error,
    }
}
