//! `GenericTable` and its indexes.

use tdgen_dsl::{Error, Field, Record, TypeKind};

use super::enums::GenericEnum;
use super::source::{FieldName, IndexSource, TableSource, suggest};
use super::{Comparison, Index, KeyPart, Table};
use crate::model::catalog::Catalog;
use crate::model::values::{Encoding, is_known};
use crate::model::{Cell, Column, Shape, code_span};
use crate::naming::{self, Case};

/// A column, with what sorting and searching need to know of it.
struct SortableColumn<'a> {
    field: &'a str,
    fields: Vec<Field<'a>>,
    column: Column,
    comparison: Comparison,
    /// For each distinct cell, what it is compared as.
    sort_keys: Vec<Cell>,
}

impl SortableColumn<'_> {
    fn sort_key(&self, row: usize) -> &Cell {
        &self.sort_keys[self.column.rows[row]]
    }
}

/// The names that a generated lookup uses where its parameters are in use.
const LOOKUP_VARIABLES: [&str; 6] = ["row", "ORDER", "Some", "None", "Ok", "Err"];

pub(super) fn read<'a>(
    source: &TableSource<'a>,
    name: &str,
    row_name: &str,
    enums: &[GenericEnum<'a>],
    catalog: &Catalog<'_, 'a>,
) -> Result<Table, Error> {
    let mut defs = Vec::new();
    for def in source.class.derived_defs() {
        if source.filter.map_or(Ok(true), |filter| filter.of(def)?.get())? {
            defs.push(def);
        }
    }
    let spellings = naming::spell_all(
        &source.fields.iter().map(|field| field.name).collect::<Vec<_>>(),
        Case::Snake,
        &[],
    );
    let columns = source
        .fields
        .iter()
        .zip(spellings)
        .map(|(&field, name)| column(source, field, &name, &defs, enums, catalog));
    let mut columns = columns.collect::<Result<Vec<_>, _>>()?;

    // All the columns break ties, so the order does not hang on the numbers of anonymous defs.
    let sorted_by: Vec<_> =
        key_columns(&source.primary_key, &columns)?.into_iter().chain(0..columns.len()).collect();
    let order = sorted_rows(&sorted_by, &columns, defs.len());
    for SortableColumn { column, .. } in &mut columns {
        column.rows = order.iter().map(|&row| column.rows[row]).collect();
    }
    Ok(Table {
        name: name.to_owned(),
        row_name: row_name.to_owned(),
        doc: format!(
            "The table {}, of the defs of {}.",
            code_span(&source.name),
            code_span(source.class.name())
        ),
        row_count: defs.len(),
        indexes: source
            .indexes
            .iter()
            .map(|index| read_index(index, &columns, defs.len()))
            .collect::<Result<_, _>>()?,
        columns: columns.into_iter().map(|sortable| sortable.column).collect(),
    })
}

fn column<'a>(
    table: &TableSource<'a>,
    field: FieldName<'a>,
    name: &str,
    defs: &[Record<'a>],
    enums: &[GenericEnum<'a>],
    catalog: &Catalog<'_, 'a>,
) -> Result<SortableColumn<'a>, Error> {
    let fields = field.in_each(defs)?;
    let values: Vec<_> = fields.iter().map(|field| field.value()).collect();
    // The field may be one that only subclasses declare.
    let declared = table
        .class
        .field(field.name)
        .or(fields.first().copied())
        .map_or_else(|| field.of(table.class), Ok)?
        .ty();
    let type_of = table
        .description
        .field(&format!("TypeOf_{}", field.name))
        .map(Field::get::<&str>)
        .transpose()?;
    let generic_enum = enums.iter().find(|candidate| type_of == Some(&candidate.source_name));
    let encoding = match (generic_enum, type_of) {
        (Some(generic_enum), _) => {
            check_members(&fields, generic_enum)?;
            Encoding::Member(&generic_enum.members).optional_if_needed(&values)
        }
        // `code`, or a C++ type.
        (None, Some(_)) => Encoding::Text.optional_if_needed(&values),
        (None, None) => Encoding::choose(declared, &values, catalog),
    };
    let column = encoding.column(name, &format!("The field {}.", code_span(field.name)), &values);

    let comparison = match (generic_enum, &column.shape) {
        (Some(_), _) => Comparison::ByValue,
        (None, Shape::Text) if declared.kind() == TypeKind::String => Comparison::IgnoringCase,
        _ => Comparison::Plain,
    };
    let sort_key = |cell: &Cell| match (cell, generic_enum) {
        (Cell::Member { index, .. }, Some(generic_enum)) => {
            generic_enum.values.cell(*index).clone()
        }
        (Cell::Text(text), _) if comparison == Comparison::IgnoringCase => {
            Cell::Text(text.to_ascii_uppercase())
        }
        _ => cell.clone(),
    };
    Ok(SortableColumn {
        field: field.name,
        fields,
        sort_keys: column.cells.iter().map(sort_key).collect(),
        column,
        comparison,
    })
}

fn check_members<'a>(fields: &[Field<'a>], generic_enum: &GenericEnum<'a>) -> Result<(), Error> {
    let is_member = |field: &&Field<'a>| {
        field.value().to().and_then(|def| generic_enum.members.index_of(def)).is_some()
    };
    match fields.iter().find(|field| is_known(field.value()) && !is_member(field)) {
        Some(field) => Err(field.error(format!(
            "`{}` is not a member of the enum `{}`",
            field.value(),
            generic_enum.source_name
        ))),
        None => Ok(()),
    }
}

fn read_index(
    source: &IndexSource,
    columns: &[SortableColumn],
    row_count: usize,
) -> Result<Index, Error> {
    let key = key_columns(&source.key, columns)?;
    let parameters = naming::spell_all(
        &source.key.iter().map(|field| field.name).collect::<Vec<_>>(),
        Case::Snake,
        &LOOKUP_VARIABLES,
    );
    let part = |(&column, parameter): (&usize, _)| KeyPart {
        parameter,
        column,
        comparison: columns[column].comparison,
    };
    Ok(Index {
        name: source.name.clone(),
        key: key.iter().zip(parameters).map(part).collect(),
        order: sorted_rows(&key, columns, row_count),
        returns_all: source.returns_all,
    })
}

fn key_columns(key: &[FieldName], columns: &[SortableColumn]) -> Result<Vec<usize>, Error> {
    let find = |&FieldName { name, given_by }: &FieldName| {
        let Some(index) = columns.iter().position(|column| column.field == name) else {
            let error =
                given_by.error(format!("the key `{name}` is not among the fields of the table"));
            return Err(suggest(error, name, columns.iter().map(|column| column.field)));
        };
        if let Some(unset) = columns[index].fields.iter().find(|field| !is_known(field.value())) {
            let error = unset.error(format!(
                "`{}` needs a value for `{name}`, which is a key",
                unset.record().name()
            ));
            return Err(error.with_note("it is made a key here", given_by.location()));
        }
        Ok(index)
    };
    key.iter().map(find).collect()
}

/// Rows with equal keys stay in their order.
fn sorted_rows(key: &[usize], columns: &[SortableColumn], row_count: usize) -> Vec<usize> {
    let key_of = |row| key.iter().map(move |&column| columns[column].sort_key(row));
    let mut order: Vec<_> = (0..row_count).collect();
    order.sort_by(|&a, &b| key_of(a).cmp(key_of(b)));
    order
}
