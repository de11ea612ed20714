//! Small helpers for building text.

use std::fmt::{Display, Write};

/// The items with commas between them.
pub(crate) fn joined(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// Lines of assembly.
#[derive(Default)]
pub(crate) struct Lines(pub String);

impl Lines {
    pub fn flush_left(&mut self, line: impl Display) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{line}");
    }

    pub fn indented(&mut self, line: impl Display) {
        self.flush_left(format_args!("\t{line}"));
    }
}
