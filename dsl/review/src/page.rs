//! Writes any kind of report in any format.

use std::io::{self, BufWriter, Write};

use tdgen_views::text::printable;

use crate::document::Document;
use crate::markdown::{self, MarkdownOptions};
use crate::text::{self, TextOptions};

/// A report that is ready to be written.
#[derive(Clone, Copy)]
pub struct Page<'r>(pub(crate) &'r dyn Document);

impl Page<'_> {
    /// Whether the sides differ.
    pub fn differs(self) -> bool {
        self.0.heading().differs
    }

    /// If they do not, the reason.
    pub fn why_the_same(self) -> Option<String> {
        self.0.heading().why_the_same()
    }

    /// What to tell the reader if the text report is empty, and otherwise nothing.
    pub fn in_place_of_text(self) -> Vec<String> {
        let heading = self.0.heading();
        let Some(why) = heading.why_the_same().filter(|_| !heading.lists_anything()) else {
            return Vec::new();
        };
        let verdict = format!("{}. {why}", heading.no_changes());
        [verdict].iter().chain(&heading.remarks).map(printable).collect()
    }

    /// As [`Diff::write_text`](crate::Diff::write_text).
    pub fn write_text(self, out: &mut dyn Write, options: &TextOptions) -> io::Result<()> {
        let mut out = buffered(out);
        text::write(&mut out, self.0, options)?;
        out.flush()
    }

    /// As [`Diff::write_markdown`](crate::Diff::write_markdown).
    pub fn write_markdown(self, out: &mut dyn Write, options: &MarkdownOptions) -> io::Result<()> {
        out.write_all(markdown::comment(self.0, options).as_bytes())
    }

    /// As [`Diff::write_json`](crate::Diff::write_json).
    pub fn write_json(self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = buffered(out);
        self.0.write_json(&mut out)?;
        out.flush()
    }
}

fn buffered(out: &mut dyn Write) -> BufWriter<&mut dyn Write> {
    BufWriter::with_capacity(64 << 10, out)
}
