//! What differs between the two defs of a pair.
//!
//! A *difference* is a whole field, or the list of superclasses, that is not the same in both. It is
//! narrowed to one or more *changes*: a run of bits, some words of a string, or a field of an anonymous
//! def inside it. Changes that do the same to their values, whatever is around it, are one *edit*.

mod align;
mod change;
mod differences;
mod fields;
mod narrow;
mod tokens;
mod words;

pub(crate) use change::{Change, EditKey, Kind, Mark, Piece, declared_type};
pub(crate) use differences::{ChangeId, Changes};
pub(crate) use fields::differing_fields;
pub(crate) use words::change_of_text;
