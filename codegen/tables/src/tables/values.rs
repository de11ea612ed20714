//! Chooses the Rust type for a field, and turns its values into cells of that type.
//!
//! The choice never fails. Where no better type holds every value, they are given as text.

use std::collections::HashSet;
use std::fmt::{self, Write};

use tdgen_dsl::{Bit, Bits, Error, Field, List, Record, Type, TypeKind, Value, ValueKind};

use super::catalog::{Catalog, Members};
use super::column::distinct;
use super::{Cell, Column, Shape};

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
    List(Box<Self>),
    Optional(Box<Self>),
}

impl<'c, 'a> Encoding<'c, 'a> {
    pub fn choose(declared: Type<'a>, values: &[Value<'a>], catalog: &Catalog<'c, 'a>) -> Self {
        Self::choose_at(0, declared, values, catalog)
    }

    /// A def can have a field with another type than its class's, if an earlier parent declared it
    /// too. So the values are looked at, not only the type.
    fn choose_at(
        depth: usize,
        declared: Type<'a>,
        values: &[Value<'a>],
        catalog: &Catalog<'c, 'a>,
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
                let elements: Vec<_> =
                    known.iter().filter_map(|value| value.to()).flat_map(List::iter).collect();
                Encoding::List(Box::new(Self::choose_at(depth + 1, element, &elements, catalog)))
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
            Encoding::Member(members) => Shape::Named(members.type_name.clone()),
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
            Encoding::List(element) => value
                .to::<List>()
                .map(|list| Cell::Slice(list.iter().map(|value| element.cell(value)).collect())),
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
    let mut bits: Vec<_> =
        value.to::<Bits>().into_iter().flat_map(Bits::iter).map(is_one).collect();
    bits.resize(width, false);
    let number = |bits: &[bool]| {
        Cell::Unsigned(bits.iter().rev().fold(0, |number, &bit| number << 1 | u128::from(bit)))
    };
    match bits_shape(width) {
        Shape::Unsigned(_) => number(&bits),
        _ => Cell::Slice(bits.chunks(WORD_BITS).map(number).collect()),
    }
}

/// The value of `field` in each of `defs`.
pub fn field_values<'a>(defs: &[Record<'a>], field: &str) -> Result<Vec<Value<'a>>, Error> {
    values_of(&defs.iter().map(|def| def.require_field(field)).collect::<Result<Vec<_>, _>>()?)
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
    Ok(fields.iter().map(|field| field.value()).collect())
}

/// Takes this many more bytes.
struct Room(usize);

impl fmt::Write for Room {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = self.0.checked_sub(text.len()).ok_or(fmt::Error)?;
        Ok(())
    }
}
