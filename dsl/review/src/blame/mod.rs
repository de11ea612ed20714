//! Guesses the source line behind a group: one that was edited, if any can be found.
//!
//! A line counts as *edited* if the other side's version of its file does not have it.

mod clues;
mod compared_file;
mod of_group;
mod shared_line;
mod sources;

pub(crate) use of_group::line_of_group;
pub(crate) use shared_line::line_of_unpaired;
pub(crate) use sources::{SourceLine, Sources};
