//! `GenericTable` and its indexes.

use std::mem::discriminant;

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;
use tdgen_dsl::{Error, Field, Record, Type, TypeKind, Value, ValueKind, closest_name};

use super::enums::GenericEnum;
use super::source::{FieldName, IndexSource, TableSource, suggest};
use super::{Comparison, Index, KeyPart, Table};
use crate::intrinsic_names::intrinsic_sort_key;
use crate::naming::{self, Case};
use crate::tables::catalog::Catalog;
use crate::tables::chosen::{Chosen, is_or_inherits};
use crate::tables::values::{Encoding, is_known, values_of};
use crate::tables::{Cell, Column, Shape, code_span, markdown};

/// A column, with what sorting and searching need to know of it.
struct SortableColumn<'a> {
    field: &'a str,
    fields: Vec<Field<'a>>,
    column: Column,
    comparison: Comparison,
    /// For each distinct cell, what a lookup compares it as.
    search_keys: Vec<Cell>,
    /// For each distinct cell, what orders the rows. It is the same whichever enums are emitted.
    row_keys: Vec<Cell>,
}

/// The names that a generated lookup uses where its parameters are in use.
const LOOKUP_VARIABLES: [&str; 1] = ["row"];

const DEF_COLUMN: &str = "def";

pub(super) fn read<'a>(
    source: &TableSource<'a>,
    name: &str,
    row_name: &str,
    enums: &[GenericEnum<'a>],
    catalog: &Catalog<'_, 'a>,
) -> Result<Table<'a>, Error> {
    let mut defs = Vec::new();
    for def in source.class.derived_defs() {
        if source.filter.map_or(Ok(true), |filter| is_chosen(filter, def))? {
            defs.push(def);
        }
    }
    let spellings = naming::spell_all(
        &source.fields.iter().map(|field| field.name).collect_vec(),
        Case::Snake,
        if catalog.chosen.has_row_defs { &[DEF_COLUMN] } else { &[] },
    );
    let columns = source
        .fields
        .iter()
        .zip(spellings)
        .map(|(&field, name)| column(source, field, &name, &defs, enums, catalog));
    let mut columns = columns.try_collect_vec()?;

    // All the columns break ties, so the order does not hang on the numbers of anonymous defs.
    let sorted_by = key_columns(&source.primary_key, &columns)?
        .into_iter()
        .chain(0..columns.len())
        .collect_vec();
    let order = sorted_rows(&sorted_by, &columns, defs.len(), |column| &column.row_keys);
    for SortableColumn { column, .. } in &mut columns {
        column.rows = order.iter().map(|&row| column.rows[row]).collect_vec();
    }
    let defs = order.iter().map(|&row| defs[row]).collect_vec();
    let indexes = source.indexes.iter().map(|index| read_index(index, &columns, defs.len()));
    let indexes = indexes.try_collect_vec()?;
    let mut columns = columns.into_iter().map(|sortable| sortable.column).collect_vec();
    if catalog.chosen.has_row_defs {
        columns.push(column_of_defs(source.class, &defs, enums, catalog));
    }
    let (table, class) = (code_span(&source.name), code_span(source.class.name()));
    let summary = format!("The table {table}, of the defs of {class}.");
    Ok(Table {
        source_name: source.name.clone(),
        name: name.to_owned(),
        row_name: row_name.to_owned(),
        doc: markdown::join(&[&markdown::from_text(&source.description.doc()), &summary]),
        row_count: defs.len(),
        defs,
        indexes,
        columns,
    })
}

/// The variant of each of `defs`, or its name if no enum has them all.
fn column_of_defs<'a>(
    class: Record<'a>,
    defs: &[Record<'a>],
    enums: &[GenericEnum<'a>],
    catalog: &Catalog<'_, 'a>,
) -> Column {
    let generic = enums.iter().map(|it| &it.members).filter(|it| is_or_inherits(class, it.class));
    for members in catalog.enum_for(class).into_iter().chain(generic) {
        if let Some(cells) = defs.iter().map(|&def| members.cell(def)).collect::<Option<Vec<_>>>() {
            let shape = Shape::Named(members.type_name.clone());
            return Column::new(DEF_COLUMN, "The def that the row is made of.", shape, cells);
        }
    }
    let doc = "The name of the def that the row is made of.";
    Column::of_texts(DEF_COLUMN, doc, defs.iter().map(|def| def.name()))
}

fn is_chosen<'a>(filter: FieldName<'a>, def: Record<'a>) -> Result<bool, Error> {
    let field = filter.of(def)?;
    if field.ty().kind() != TypeKind::Bit {
        let message =
            format!("`{}` must be a `bit` to choose rows, not `{}`", filter.name, field.ty());
        return Err(filter
            .given_by
            .error(message)
            .with_note_at("it is set here", field.location()));
    }
    field.get()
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
    let values = values_of(&fields)?;
    // The field may be one that only subclasses declare.
    let declaration = table
        .class
        .field(field.name)
        .or(fields.first().copied())
        .map_or_else(|| field.of(table.class), Ok)?;
    let declared = declaration.ty();
    check_one_kind(&fields)?;
    let generic_enum = enum_of_column(table, field.name, declared, enums)?;
    let mut keys = table.indexes.iter().flat_map(|index| &index.key);
    let is_key = keys.any(|key| key.name == field.name);
    let plain = Chosen::default();
    let untyped = Catalog::new(Vec::new(), &plain);
    let encoding = match generic_enum {
        Some(generic_enum) => {
            check_members(&fields, generic_enum)?;
            Encoding::Member(&generic_enum.members).optional_if_needed(&values)
        }
        // A dag has no order or hash that a lookup could use, but its text has.
        None if is_key && holds_dags(declared) => Encoding::choose(declared, &values, &untyped),
        None => Encoding::of_field(declaration, &fields, &values, catalog)?,
    };
    let column = encoding.documented_column(name, declaration, &fields);

    let comparison = match (generic_enum, &column.shape) {
        (Some(_), _) => Comparison::ByValue,
        (None, Shape::Text) if declared.kind() == TypeKind::String => Comparison::IgnoringCase,
        _ => Comparison::Plain,
    };
    let search_key = |cell: &Cell| match (cell, generic_enum) {
        (Cell::Member { index, .. }, Some(generic_enum)) => {
            generic_enum.values.cell(*index).clone()
        }
        (Cell::Text(text), _) if comparison == Comparison::IgnoringCase => {
            Cell::Text(text.to_ascii_uppercase())
        }
        _ => cell.clone(),
    };
    let search_keys = column.cells.iter().map(search_key).collect_vec();
    let mut row_keys = Vec::with_capacity(search_keys.len());
    for (&cell, &value) in column.rows.iter().zip(&values) {
        // Cells are numbered in the order of first use.
        if cell == row_keys.len() {
            let key = match encoding {
                _ if generic_enum.is_some() => None,
                Encoding::Reference { .. } => {
                    Some(Cell::Text(value.to::<&str>().unwrap_or_default().to_ascii_uppercase()))
                }
                _ => key_by_records(value),
            };
            row_keys.push(key.unwrap_or_else(|| search_keys[cell].clone()));
        }
    }
    Ok(SortableColumn { field: field.name, fields, column, comparison, search_keys, row_keys })
}

fn holds_dags(mut ty: Type) -> bool {
    while let TypeKind::List(element) = ty.kind() {
        ty = element;
    }
    ty.kind() == TypeKind::Dag
}

/// Subclasses can each declare a field of one name, but a column cannot be numbers in some rows and
/// text in others.
fn check_one_kind<'a>(fields: &[Field<'a>]) -> Result<(), Error> {
    let kind = |field: &Field<'a>| match field.ty().kind() {
        TypeKind::Bit | TypeKind::Bits(_) => discriminant(&TypeKind::Int),
        other => discriminant(&other),
    };
    let Some(first) = fields.first() else { return Ok(()) };
    let differs = |field: &&Field<'a>| field.ty() != first.ty() && kind(field) != kind(first);
    let Some(other) = fields.iter().find(differs) else { return Ok(()) };
    let (name, ours, theirs) = (other.name(), other.ty(), first.ty());
    let error = other.error(format!("the column `{name}` cannot be both `{ours}` and `{theirs}`"));
    Err(error.with_note_at(format!("it is `{theirs}` here"), first.location()))
}

/// The `GenericEnum` that the table's `TypeOf_` field gives a column. For text and numbers, any other
/// type there is C++, which changes nothing in Rust.
fn enum_of_column<'e, 'a>(
    table: &TableSource<'a>,
    column: &str,
    declared: Type,
    enums: &'e [GenericEnum<'a>],
) -> Result<Option<&'e GenericEnum<'a>>, Error> {
    let Some(setting) = table.description.field(&format!("TypeOf_{column}")) else {
        return Ok(None);
    };
    let name: &str = setting.get()?;
    let found = enums.iter().find(|candidate| candidate.source_name == name);
    if found.is_some() || name == "code" {
        return Ok(found);
    }
    let names = || enums.iter().map(|candidate| candidate.source_name.as_str());
    if matches!(declared.kind(), TypeKind::Record(_)) || closest_name(name, names()).is_some() {
        return Err(suggest(setting.error(format!("there is no enum `{name}`")), name, names()));
    }
    Ok(None)
}

/// Where a value that may hold defs goes among the rows. Intrinsics and instructions follow the order
/// of LLVM's enums of them.
fn key_by_records(value: Value) -> Option<Cell> {
    let text = |text: &str| Cell::Text(text.to_owned());
    let def = match value.kind() {
        ValueKind::Def(def) => def,
        ValueKind::List(list) => return Some(text(&list.to_string())),
        ValueKind::Dag(_) => return Some(Cell::optional(Some(text(&value.to_string())))),
        _ => return None,
    };
    let is_pseudo = def.field("isPseudo").is_some_and(|field| field.value().to() == Some(true));
    Some(Cell::Pair(Box::new(match intrinsic_sort_key(def) {
        Some((target, name)) => [text(target), text(&name)],
        None => [Cell::Bool(!is_pseudo), text(def.name())],
    })))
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
    let parameters = naming::spell_parameters(
        &source.key.iter().map(|field| field.name).collect_vec(),
        &LOOKUP_VARIABLES,
    );
    let part = |(&column, parameter): (&usize, _)| KeyPart {
        parameter,
        column,
        comparison: columns[column].comparison,
    };
    let order = sorted_rows(&key, columns, row_count, |column| &column.search_keys);
    let key_of = |&row: &usize| {
        let parts = key.iter().map(|&index| &columns[index]);
        parts.map(|part| part.search_keys[part.column.rows[row]].clone()).collect_vec()
    };
    let mut keys: Vec<(Vec<Cell>, usize)> = order.iter().map(key_of).zip(0..).collect_vec();
    let is_spelt_otherwise = |a: usize, b: usize| {
        let parts = key.iter().map(|&index| &columns[index]);
        let mut texts = parts.filter(|part| part.comparison == Comparison::IgnoringCase);
        texts.any(|part| part.column.rows[a] != part.column.rows[b])
    };
    let has_case_twins = (1..order.len())
        .any(|at| keys[at - 1].0 == keys[at].0 && is_spelt_otherwise(order[at - 1], order[at]));
    keys.dedup_by(|later, first| later.0 == first.0);
    Ok(Index {
        name: source.name.clone(),
        key: key.iter().zip(parameters).map(part).collect_vec(),
        order,
        keys,
        returns_all: source.returns_all,
        has_case_twins,
    })
}

fn key_columns(key: &[FieldName], columns: &[SortableColumn]) -> Result<Vec<usize>, Error> {
    /// Each field nests the lookup's code deeper, and the formatter recurses.
    const MOST_FIELDS: usize = 64;
    if let Some(extra) = key.get(MOST_FIELDS) {
        return Err(extra.given_by.error(format!("a key can have at most {MOST_FIELDS} fields")));
    }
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
            return Err(error.with_note_at("it is made a key here", given_by.location()));
        }
        Ok(index)
    };
    key.iter().map(find).try_collect_vec()
}

/// Rows with equal keys stay in their order.
fn sorted_rows<'c, 'a>(
    key: &[usize],
    columns: &'c [SortableColumn<'a>],
    row_count: usize,
    keys_of: fn(&'c SortableColumn<'a>) -> &'c [Cell],
) -> Vec<usize> {
    let key_of = |row: usize| {
        key.iter().map(move |&index| &keys_of(&columns[index])[columns[index].column.rows[row]])
    };
    let mut order = (0..row_count).collect_vec();
    order.order_by(|&a, &b| key_of(a).cmp(key_of(b)));
    order
}
