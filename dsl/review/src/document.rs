//! What the writers need of a report, whether it is on records, on patterns or on many roots.

use std::io::{self, Write};

use crate::heading::Heading;
use crate::layout::{Block, Caps, Section};

pub(crate) trait Document {
    fn heading(&self) -> Heading;

    /// Whether there are more groups than anyone would read one by one.
    fn is_long(&self) -> bool;

    /// A list of contents, for a long report.
    fn overview(&self) -> Option<Block> {
        None
    }

    /// Some may be empty.
    fn sections(&self, caps: Caps) -> Vec<Section<'_>>;

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()>;
}
