//! Finds the edited lines that a difference comes from.
//!
//! `edits` tells which tokens of a file its other version does not have, and the evaluator's tracer
//! which text a value depends on. A line is blamed only if it is in both.

mod edits;
mod files;
mod of_group;
mod sources;

pub use files::most_similar;
pub(crate) use of_group::{lines_of_group, lines_of_unpaired, own_statements};
pub(crate) use sources::{Effort, SourceLine, Sources};
