//! `--gen-searchable-tables`: enums, and tables with lookups by key.

mod enums;
mod lint;
mod source;
mod tables;
mod write_lookup;
mod write_table;

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record, Records};

use super::{Names, Section};
use crate::naming::{self, Case, Numbered};
use crate::rust::Output;
use crate::tables::catalog::{Catalog, Members};
use crate::tables::chosen::Chosen;
use crate::tables::{Cell, Column, Enumeration};
use enums::GenericEnum;
use source::Source;

pub struct SearchableTables<'a>(pub &'a Records);

impl<'a> Section<'a> for SearchableTables<'a> {
    fn wanted_types(&self) -> Result<Vec<String>, Error> {
        Ok(Source::find(self.0)?.type_names().collect_vec())
    }

    fn declare(&self, _: &[String]) -> Result<Vec<Members<'a>>, Error> {
        Ok(Vec::new())
    }

    fn write(&self, names: &Names<'_, 'a>, out: &mut Output) -> Result<(), Error> {
        let (enums, mut tables) = Source::find(self.0)?.read(names.type_names, names.catalog)?;
        name_lookups(&mut tables, self.0, names.reserved_values);
        enums.iter().try_for_each(|enumeration| out.add_enum(enumeration))?;
        for table in &tables {
            write_table::write(table, out)?;
        }
        Ok(())
    }
}

impl SearchableTables<'_> {
    pub(crate) fn lint(&self, warnings: &mut crate::TableWarnings) -> Result<(), Error> {
        if self.0.class("GenericTable").or(self.0.class("SearchableTable")).is_none() {
            return Ok(());
        }
        let (source, chosen) = (Source::find(self.0)?, Chosen::default());
        let type_names = source.type_names().collect_vec();
        let (_, tables) = source.read(&type_names, &Catalog::new(Vec::new(), &chosen))?;
        tables.iter().for_each(|table| lint::table(table, warnings));
        Ok(())
    }
}

#[derive(Debug)]
pub(crate) struct Table<'a> {
    pub source_name: String,
    /// Of each row.
    pub defs: Vec<Record<'a>>,
    pub name: String,
    pub row_name: String,
    pub doc: String,
    pub row_count: usize,
    pub columns: Vec<Column>,
    pub indexes: Vec<Index>,
}

/// A lookup function.
#[derive(Debug)]
pub(crate) struct Index {
    pub name: String,
    pub key: Vec<KeyPart>,
    /// The rows, sorted by the key.
    pub order: Vec<usize>,
    /// Each distinct key as it is compared, and its first position in `order`.
    pub keys: Vec<(Vec<Cell>, usize)>,
    /// Whether it gives every row with the key, not only the first.
    pub returns_all: bool,
    /// Whether two keys differ only in case, so that a lookup has to choose between them.
    pub has_case_twins: bool,
}

#[derive(Debug)]
pub(crate) struct KeyPart {
    pub parameter: String,
    pub column: usize,
    pub comparison: Comparison,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Plain,
    /// Strings, as LLVM's lookups compare them.
    IgnoringCase,
    /// Members of a `GenericEnum`, of which several may have one value.
    ByValue,
}

impl<'a> Source<'a> {
    /// The types that need names: each enum, then each table and its row.
    pub fn type_names(&self) -> impl Iterator<Item = String> {
        let tables = self
            .tables
            .iter()
            .flat_map(|table| [table.name.clone(), format!("{}_Row", table.name)]);
        self.enums.iter().map(|source| source.name.clone()).chain(tables)
    }

    /// `type_names` are the spellings of [`type_names`](Self::type_names).
    pub fn read(
        &self,
        type_names: &[String],
        catalog: &Catalog<'_, 'a>,
    ) -> Result<(Vec<Enumeration>, Vec<Table<'a>>), Error> {
        let (enum_names, table_names) = type_names.split_at(self.enums.len());
        let enums = self
            .enums
            .iter()
            .zip(enum_names)
            .map(|(source, name)| GenericEnum::read(source, name, catalog));
        let enums = enums.try_collect_vec()?;
        let tables = self
            .tables
            .iter()
            .zip(table_names.chunks(2))
            .map(|(source, names)| tables::read(source, &names[0], &names[1], &enums, catalog));
        let tables = tables.try_collect_vec()?;
        Ok((enums.into_iter().map(GenericEnum::into_enumeration).collect_vec(), tables))
    }
}

/// Spells the lookups of all tables, which share a namespace with a machine's functions and tuple
/// structs.
fn name_lookups(tables: &mut [Table], records: &Records, reserved: &[&str]) {
    let numbered = Numbered::new(records);
    let mut indexes = tables.iter_mut().flat_map(|table| &mut table.indexes).collect_vec();
    let wanted = indexes.iter().map(|index| &index.name).collect_vec();
    let spellings = naming::spell_all(&numbered.labels(&wanted, &[]), Case::Snake, reserved);
    indexes.iter_mut().zip(spellings).for_each(|(index, name)| index.name = name);
}
