//! Chooses the Rust type for a field, and turns its values into cells of that type.
//!
//! The choice never fails. Where no better type holds every value, they are given as text.

use std::collections::HashSet;
use std::fmt::{self, Write};

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{
    Bit, Bits, Dag, Error, Field, List, Record, Type, TypeKind, Value, ValueKind, closest_name,
};

use super::catalog::{Catalog, Members};
use super::column::distinct;
use super::{Cell, Column, Shape, code_span, dags, markdown};
use crate::blame::misuse_of;

/// Past this, rustc's own limits are near.
const MOST_LIST_DEPTH: usize = 16;
const WORD_BITS: usize = 64;

/// How the values of one field become cells.
pub enum Encoding<'c, 'a> {
    Bool,
    Int,
    Bits(usize),
    /// A string itself, the name of a def, or any other value as a dump shows it.
    Text,
    Member(&'c Members<'a>),
    /// The name of a def. An optional one is `None` if it is empty or unset.
    Reference {
        members: &'c Members<'a>,
        is_optional: bool,
    },
    Dag(&'c Catalog<'c, 'a>),
    List(Box<Self>),
    Optional(Box<Self>),
}

impl<'c, 'a> Encoding<'c, 'a> {
    pub fn choose(declared: Type<'a>, values: &[Value<'a>], catalog: &'c Catalog<'c, 'a>) -> Self {
        Self::choose_at(0, declared, values, catalog)
    }

    /// As [`choose`](Self::choose), for a field that an option may have made a reference.
    /// `declared` is the field of the class, and `fields` those of the defs.
    pub fn of_field(
        declared: Field<'a>,
        fields: &[Field<'a>],
        values: &[Value<'a>],
        catalog: &'c Catalog<'c, 'a>,
    ) -> Result<Self, Error> {
        let Some(reference) = catalog.chosen.reference_in(declared) else {
            return Ok(Self::choose(declared.ty(), values, catalog));
        };
        let target = reference.target.name();
        let members = catalog.enum_for(reference.target).ok_or_else(|| {
            let message = format!("`{}` refers to `{target}`, which has no enum", declared.name());
            reference
                .field
                .error(message)
                .with_help(format!("generate the records of `{target}` too"))
        })?;
        let is_list = matches!(declared.ty().kind(), TypeKind::List(_));
        let mut is_optional = false;
        for &field in fields {
            let names: Vec<Option<&str>> = if is_list {
                field.get::<Option<_>>()?.unwrap_or_default()
            } else {
                vec![field.get()?]
            };
            for name in names.into_iter().map(Option::unwrap_or_default) {
                is_optional |= name.is_empty();
                check_reference(field, name, reference.target, members)?;
            }
        }
        let one = Encoding::Reference { members, is_optional };
        Ok(if is_list { Encoding::List(Box::new(one)).optional_if_needed(values) } else { one })
    }

    /// A def can have a field with another type than its class's, if an earlier parent declared it
    /// too. So the values are looked at, not only the type.
    fn choose_at(
        depth: usize,
        declared: Type<'a>,
        values: &[Value<'a>],
        catalog: &'c Catalog<'c, 'a>,
    ) -> Self {
        let known: Vec<_> = distinct(values.iter().copied().filter(|&value| is_known(value))).0;
        let all = |fits: &dyn Fn(Value<'a>) -> bool| known.iter().all(|&value| fits(value));
        let encoding = match declared.kind() {
            TypeKind::Bit if all(&|value| value.to::<bool>().is_some()) => Encoding::Bool,
            TypeKind::Bits(width) if all(&|value| value.to::<Bits>().is_some()) => Encoding::Bits(
                values
                    .iter()
                    .filter_map(|value| value.to())
                    .map(Bits::width)
                    .fold(width, usize::max),
            ),
            TypeKind::Bit | TypeKind::Bits(_) | TypeKind::Int
                if all(&|value| value.to::<i64>().is_some()) =>
            {
                Encoding::Int
            }
            TypeKind::List(element)
                if depth < MOST_LIST_DEPTH && all(&|value| value.to::<List>().is_some()) =>
            {
                let elements =
                    known.iter().filter_map(|value| value.to()).flat_map(List::iter).collect_vec();
                Encoding::List(Box::new(Self::choose_at(depth + 1, element, &elements, catalog)))
            }
            TypeKind::Dag
                if catalog.chosen.has_typed_dags && all(&|it| it.to::<Dag>().is_some()) =>
            {
                Encoding::Dag(catalog)
            }
            TypeKind::Record(classes) => {
                let holds_all = |members: &&Members<'a>| {
                    all(&|value| value.to().and_then(|def| members.index_of(def)).is_some())
                };
                classes
                    .into_iter()
                    .filter_map(|class| catalog.enum_for(class))
                    .find(holds_all)
                    .map_or(Encoding::Text, Encoding::Member)
            }
            _ => Encoding::Text,
        };
        encoding.optional_if_needed(values)
    }

    pub fn optional_if_needed(self, values: &[Value]) -> Self {
        if values.iter().all(|&value| is_known(value)) {
            self
        } else {
            Encoding::Optional(Box::new(self))
        }
    }

    pub fn shape(&self) -> Shape {
        match self {
            Encoding::Bool => Shape::Bool,
            Encoding::Int => Shape::Int,
            Encoding::Bits(width) => bits_shape(*width),
            Encoding::Text => Shape::Text,
            Encoding::Member(members) | Encoding::Reference { members, is_optional: false } => {
                Shape::Named(members.type_name.clone())
            }
            Encoding::Reference { members, .. } => {
                Shape::Named(members.type_name.clone()).optional()
            }
            Encoding::Dag(_) => Shape::Named(dags::NODE.to_owned()),
            Encoding::List(element) => Shape::Slice(Box::new(element.shape())),
            Encoding::Optional(inner) => Shape::Optional(Box::new(inner.shape())),
        }
    }

    /// `value` is one of those that the encoding was chosen for.
    pub fn cell(&self, value: Value<'a>) -> Cell {
        let typed = match self {
            Encoding::Bool => value.to().map(Cell::Bool),
            Encoding::Int => value.to().map(Cell::Int),
            Encoding::Bits(width) => Some(bits_cell(value, *width, |bit| bit == Bit::One)),
            Encoding::Text => None,
            Encoding::Member(members) => value.to().and_then(|def| members.cell(def)),
            Encoding::Reference { members, is_optional } => {
                let name = value.to().filter(|name: &&str| !name.is_empty());
                let cell = name.and_then(|name| members.cell(members.class.records().def(name)?));
                if *is_optional { Some(Cell::optional(cell)) } else { cell }
            }
            Encoding::Dag(catalog) => value.to().map(|dag| dags::cell(dag, catalog)),
            Encoding::List(element) => value.to::<List>().map(|list| {
                Cell::Slice(list.iter().map(|value| element.cell(value)).collect_vec())
            }),
            Encoding::Optional(inner) => {
                Some(Cell::Optional(is_known(value).then(|| Box::new(inner.cell(value)))))
            }
        };
        typed.unwrap_or_else(|| {
            Cell::Text(
                value
                    .to()
                    .or_else(|| value.to().map(Record::name))
                    .map_or_else(|| value.to_string(), str::to_owned),
            )
        })
    }

    pub fn column(&self, name: &str, doc: &str, values: &[Value<'a>]) -> Column {
        Column::by_key(name, doc, self.shape(), values.iter(), |row| self.cell(values[row]))
    }

    /// The column of a field of the description, with its doc.
    pub fn documented_column(
        &self,
        name: &str,
        declared: Field<'a>,
        fields: &[Field<'a>],
    ) -> Column {
        let values = fields.iter().map(|field| field.value()).collect_vec();
        let mut column = self.column(name, "", &values);
        let mut summary = format!("The field {}.", code_span(declared.name()));
        if let Some(cell) = column.cells.iter().position(has_none) {
            let mut rows = (0..fields.len()).filter(|&row| column.rows[row] == cell);
            let named = rows.clone().find(|&row| !fields[row].record().is_anonymous());
            summary += &why_optional(fields[named.or(rows.next()).unwrap_or(0)]);
        }
        column.doc = markdown::join(&[&markdown::from_text(&declared.doc()), &summary]);
        column
    }

    /// For encodings, in which some bits are fixed and the rest come from operands: a mask of the
    /// fixed bits, and their values. `None` if no value is like that.
    pub fn fixed_bits_column(&self, name: &str, doc: &str, values: &[Value<'a>]) -> Option<Column> {
        let Encoding::Optional(inner) = self else { return None };
        let Encoding::Bits(width) = **inner else { return None };
        let is_partly_known = |&value: &Value| !is_known(value) && !value.is_unset();
        let pair = |row: usize| {
            Cell::Pair(Box::new([
                bits_cell(values[row], width, is_fixed),
                bits_cell(values[row], width, |bit| bit == Bit::One),
            ]))
        };
        let shape = Shape::Pair(Box::new(bits_shape(width)));
        let column = || Column::by_key(name, doc, shape, values.iter(), pair);
        values.iter().any(is_partly_known).then(column)
    }
}

fn check_reference<'a>(
    field: Field<'a>,
    name: &str,
    target: Record<'a>,
    members: &Members<'a>,
) -> Result<(), Error> {
    let def = target.records().def(name);
    let is_meant = |def: Record<'a>| def.inherits_from(target) && members.index_of(def).is_some();
    if name.is_empty() || def.is_some_and(is_meant) {
        return Ok(());
    }
    let message = format!("`{}` is no def of `{}`", name.escape_debug(), target.name());
    let error = misuse_of(field, Some(name), message);
    Err(match (def, closest_name(name, members.defs.iter().map(|def| def.name()))) {
        (Some(_), _) => {
            error.with_help(format!("give its class, as in `Class.{}=Target`", field.name()))
        }
        (None, Some(meant)) => error.with_help(format!("did you mean `{meant}`?")),
        (None, None) => error,
    })
}

fn has_none(cell: &Cell) -> bool {
    match cell {
        Cell::Optional(inner) => inner.as_deref().is_none_or(has_none),
        Cell::Slice(cells) => cells.iter().any(has_none),
        _ => false,
    }
}

/// A sentence about `field`, whose value is `None` or holds one.
fn why_optional(field: Field<'_>) -> String {
    let def = field.record();
    let name =
        if def.is_anonymous() { "an anonymous def".to_owned() } else { code_span(def.name()) };
    let what = match field.value().kind() {
        ValueKind::List(_) => "an element",
        ValueKind::Bits(bits) if bits.iter().any(is_fixed) => "some bits",
        _ => "it",
    };
    format!("\nThere is an `Option` because {name} leaves {what} unset.")
}

pub fn is_known(value: Value) -> bool {
    match value.kind() {
        ValueKind::Unset | ValueKind::Variable(_) | ValueKind::Unresolved => false,
        ValueKind::Bits(bits) => bits.iter().all(is_fixed),
        _ => true,
    }
}

fn is_fixed(bit: Bit) -> bool {
    matches!(bit, Bit::Zero | Bit::One)
}

fn bits_shape(width: usize) -> Shape {
    if width <= u128::BITS as usize {
        Shape::Unsigned(width)
    } else {
        Shape::Slice(Box::new(Shape::Unsigned(WORD_BITS)))
    }
}

/// A number, or for more than 128 bits its 64-bit words with the least significant first.
fn bits_cell(value: Value, width: usize, is_one: impl Fn(Bit) -> bool) -> Cell {
    let mut bits = value.to::<Bits>().into_iter().flat_map(Bits::iter).map(is_one).collect_vec();
    bits.resize(width, false);
    let number = |bits: &[bool]| {
        Cell::Unsigned(bits.iter().rev().fold(0, |number, &bit| number << 1 | u128::from(bit)))
    };
    match bits_shape(width) {
        Shape::Unsigned(_) => number(&bits),
        _ => Cell::Slice(bits.chunks(WORD_BITS).map(number).collect_vec()),
    }
}

/// The value of `field` in each of `defs`.
pub fn field_values<'a>(defs: &[Record<'a>], field: &str) -> Result<Vec<Value<'a>>, Error> {
    values_of(&defs.iter().map(|def| def.require_field(field)).try_collect_vec()?)
}

/// A list or a dag that shares its parts can be small in memory and endless when written out.
pub fn values_of<'a>(fields: &[Field<'a>]) -> Result<Vec<Value<'a>>, Error> {
    const MOST_MEGABYTES: usize = 32;
    let (mut room, mut seen) = (Room(MOST_MEGABYTES << 20), HashSet::new());
    for field in fields {
        field.check_utf8()?;
        let value = field.value();
        if matches!(value.kind(), ValueKind::List(_) | ValueKind::Dag(_))
            && seen.insert(value)
            && write!(room, "{value}").is_err()
        {
            return Err(field.error(format!(
                "the values of `{}` are too large for a table: over {MOST_MEGABYTES} MB as text",
                field.name()
            )));
        }
    }
    Ok(fields.iter().map(|field| field.value()).collect_vec())
}

/// Takes this many more bytes.
struct Room(usize);

impl fmt::Write for Room {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = self.0.checked_sub(text.len()).ok_or(fmt::Error)?;
        Ok(())
    }
}
