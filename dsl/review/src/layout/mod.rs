//! The report as sections of blocks of lines, which the text and the markdown both show.
//!
//! All text in here is printable already, and on one line.

mod block;
mod changed;
mod context;
mod excerpts;
mod order;
mod renamed;
mod sections;
mod source_lines;
mod unpaired;

pub(crate) use block::{Block, Caps, LONGEST_EDIT, Line, Section, SharedEdit, WIDTH};
pub(crate) use changed::overview;
pub(crate) use context::Context;
pub(crate) use excerpts::add_lines;
pub(crate) use order::flip_block;
pub(crate) use sections::{heading, sections};
pub(crate) use source_lines::source_lines;
