//! A column: one typed value for each row of a table, or each variant of an enum.

use std::convert::Infallible;
use std::hash::Hash;

use tdgen_dsl::collecting::Collect;

use crate::interner::Interner;

/// A Rust type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Bool,
    Int,
    /// A `usize`.
    Index,
    /// The smallest unsigned integer with this many bits.
    Unsigned(usize),
    Text,
    /// A generated type.
    Named(String),
    Slice(Box<Shape>),
    Optional(Box<Shape>),
    /// Two of one type.
    Pair(Box<Shape>),
}

impl Shape {
    pub fn optional(self) -> Shape {
        Shape::Optional(Box::new(self))
    }

    /// Whether a value of it can hold a slice.
    pub fn has_slice(&self) -> bool {
        match self {
            Shape::Slice(_) => true,
            Shape::Named(name) => name == super::dags::NODE,
            Shape::Optional(inner) | Shape::Pair(inner) => inner.has_slice(),
            _ => false,
        }
    }

    pub fn slice_of(name: &str) -> Shape {
        Shape::Slice(Box::new(Shape::Named(name.to_owned())))
    }
}

/// A constant Rust value. Cells of one shape are ordered as the generated values are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cell {
    Bool(bool),
    Int(i64),
    Index(usize),
    Unsigned(u128),
    Text(String),
    /// A variant of an [`Enumeration`](super::Enumeration).
    Member {
        ty: String,
        /// What `as` turns it into.
        discriminant: i128,
        index: usize,
        name: String,
    },
    /// A variant of any other generated enum. Fields with empty names make a tuple variant.
    Variant {
        ty: &'static str,
        name: String,
        fields: Vec<(String, Cell)>,
    },
    Struct {
        ty: &'static str,
        fields: Vec<(&'static str, Cell)>,
    },
    Slice(Vec<Cell>),
    Optional(Option<Box<Cell>>),
    Pair(Box<[Cell; 2]>),
    Reference(Box<Cell>),
}

impl Cell {
    pub fn optional(inner: Option<Cell>) -> Cell {
        Cell::Optional(inner.map(Box::new))
    }

    /// Whether it is text, or `as` turns it into a number.
    pub fn is_scalar(&self) -> bool {
        use Cell::{Bool, Int, Member, Text, Unsigned};
        matches!(self, Bool(_) | Int(_) | Unsigned(_) | Text(_) | Member { .. })
    }

    /// What `as` turns a number of up to 64 bits or a member into. Anything else gives 0.
    pub fn number(&self) -> i128 {
        match *self {
            Cell::Int(number) => number.into(),
            Cell::Unsigned(number) => number as i128,
            Cell::Member { discriminant, .. } => discriminant,
            _ => 0,
        }
    }

    /// How many expressions it takes to write.
    pub fn size(&self) -> usize {
        1 + match self {
            Cell::Variant { fields, .. } => fields.iter().map(|(_, cell)| cell.size()).sum(),
            Cell::Struct { fields, .. } => fields.iter().map(|(_, cell)| cell.size()).sum(),
            Cell::Slice(cells) => cells.iter().map(Cell::size).sum(),
            Cell::Pair(cells) => cells.iter().map(Cell::size).sum(),
            Cell::Optional(Some(cell)) | Cell::Reference(cell) => cell.size(),
            _ => 0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub doc: String,
    pub shape: Shape,
    /// Each distinct value once, in the order of first use.
    pub cells: Vec<Cell>,
    /// For each row, which of `cells` it has.
    pub rows: Vec<usize>,
}

impl Column {
    pub fn new(
        name: &str,
        doc: &str,
        shape: Shape,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Column {
        let (cells, rows) = distinct(cells);
        Column { name: name.to_owned(), doc: doc.to_owned(), shape, cells, rows }
    }

    /// Rows with equal `keys` have one value, so `cell` is called only for the first of them.
    pub fn by_key<K: Clone + Eq + Hash>(
        name: &str,
        doc: &str,
        shape: Shape,
        keys: impl Iterator<Item = K>,
        cell: impl Fn(usize) -> Cell,
    ) -> Column {
        let cell = |row| Ok::<_, Infallible>(cell(row));
        let Ok(column) = Column::try_by_key(name, doc, shape, keys, cell);
        column
    }

    /// As [`by_key`](Self::by_key), up to the first error.
    pub fn try_by_key<K: Clone + Eq + Hash, E>(
        name: &str,
        doc: &str,
        shape: Shape,
        keys: impl Iterator<Item = K>,
        mut cell: impl FnMut(usize) -> Result<Cell, E>,
    ) -> Result<Column, E> {
        let (rows, mut cells) = (distinct(keys).1, Vec::new());
        for (row, &key) in rows.iter().enumerate() {
            if key == cells.len() {
                cells.push(cell(row)?);
            }
        }
        let column = Column::new(name, doc, shape, cells);
        Ok(Column { rows: rows.into_iter().map(|key| column.rows[key]).collect_vec(), ..column })
    }

    pub fn of_texts<'a>(name: &str, doc: &str, texts: impl IntoIterator<Item = &'a str>) -> Column {
        Column::new(
            name,
            doc,
            Shape::Text,
            texts.into_iter().map(|text| Cell::Text(text.to_owned())),
        )
    }

    pub fn cell(&self, row: usize) -> &Cell {
        &self.cells[self.rows[row]]
    }
}

/// The distinct items in the order of first use, and which of them each item is.
pub(super) fn distinct<T: Clone + Eq + Hash>(
    items: impl IntoIterator<Item = T>,
) -> (Vec<T>, Vec<usize>) {
    let mut firsts = Interner::default();
    let rows = items.into_iter().map(|item| firsts.add(item)).collect_vec();
    (firsts.items, rows)
}
