//! The report as sections of blocks of lines, which the text and the markdown both show.
//!
//! All text in here is printable already, and on one line.

mod block;
mod changed;
mod context;
mod excerpts;
mod renamed;
mod sections;
mod unpaired;

pub(crate) use block::{Block, Caps};
pub(crate) use changed::overview;
pub(crate) use context::Context;
pub(crate) use sections::{Section, sections, summary};
