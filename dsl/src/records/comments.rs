//! What the source says around a record: its `///` comment, and where its code is written.
//!
//! The evaluator keeps no comments, so these read the text at the places that it did keep.

use super::{Field, OriginKind, Record};
use crate::Location;
use crate::source::Span;

impl Record<'_> {
    /// The `///` lines above its statement, without the slashes, or else nothing. The comment of
    /// each `defm` that made it comes first, as a paragraph of its own.
    ///
    /// ```
    /// let text = "/// Leaves the program.\ndef HALT;";
    /// let records = tdgen_dsl::Loader::new().load_str("a.td", text)?;
    /// assert_eq!(records.require_def("HALT")?.doc(), "Leaves the program.");
    /// # Ok::<(), tdgen_dsl::Error>(())
    /// ```
    pub fn doc(self) -> String {
        let mut paragraphs = Vec::new();
        for origin in self.origins().into_iter().rev() {
            if let OriginKind::Class | OriginKind::Def | OriginKind::Defm { .. } = origin.kind() {
                let comment = comment_above(self.records.sources.text_before(origin.position()));
                if !comment.is_empty() {
                    paragraphs.push(comment);
                }
            }
        }
        paragraphs.join("\n\n")
    }
}

impl Field<'_> {
    /// The `///` lines above its nearest declaration that has any, or else nothing.
    pub fn doc(self) -> String {
        let nearest_first =
            [self.record].into_iter().chain(self.record.superclasses().into_iter().rev());
        for field in nearest_first.filter_map(|record| record.field(self.name())) {
            let before = self.record.records.sources.text_before(field.position());
            let comment = comment_above(before);
            // The comment above a `let` is about the value, or about what the `let` is for.
            if !comment.is_empty()
                && last_line(before).1.split(u8::is_ascii_whitespace).next() != Some(b"let")
            {
                return comment;
            }
        }
        String::new()
    }

    /// Where its string starts, if that is written out in one piece: in a statement that made the
    /// record, or in a class of it.
    pub fn location_of_text(self) -> Option<Location> {
        /// How far into its statement a literal is looked for.
        const REACH: usize = 4096;
        let (sources, text) = (&self.record.records.sources, self.value().to::<&str>()?);
        let mut starts = vec![self.position()];
        starts.extend(self.record.origins().iter().map(|origin| origin.position()));
        starts.extend(self.record.superclasses().iter().rev().map(|class| class.span().start));
        for start in starts {
            let source = sources.text_from(start);
            let source = &source[..source.len().min(REACH + text.len())];
            for (open, close) in [("[{", "}]"), ("\"", "\"")] {
                let literal = [open, text, close].concat();
                if let Some(offset) = memchr::memmem::find(source, literal.as_bytes()) {
                    return Some(sources.locate(Span::token(start + (offset + open.len()) as u32)));
                }
            }
        }
        None
    }
}

/// `before` is a file up to a place in the first line of a statement.
fn comment_above(before: &[u8]) -> String {
    let (mut rest, start_of_line) = last_line(before);
    if follows_a_statement(start_of_line) {
        return String::new();
    }
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let line;
        (rest, line) = last_line(rest);
        let is_scope = is_let_or_foreach(line) && line.ends_with(b" in") && lines.is_empty();
        match line.strip_prefix(b"///") {
            Some(text) if !text.starts_with(b"/") => {
                lines.push(String::from_utf8_lossy(text.strip_prefix(b" ").unwrap_or(text)));
            }
            _ if line.starts_with(b"//") || is_scope => {}
            _ => break,
        }
    }
    lines.reverse();
    lines.join("\n").trim_matches('\n').to_owned()
}

/// The text before the last line end, and the trimmed text after it. A very long line counts as a
/// statement, so that a file of one line is not read again for each record in it.
fn last_line(text: &[u8]) -> (&[u8], &[u8]) {
    const LONGEST: usize = 16 << 10;
    let from = text.len().saturating_sub(LONGEST);
    match memchr::memrchr(b'\n', &text[from..]) {
        Some(end) => (&text[..from + end], text[from + end + 1..].trim_ascii()),
        None if from == 0 => (&[], text.trim_ascii()),
        None => (&[], b";"),
    }
}

fn follows_a_statement(start_of_line: &[u8]) -> bool {
    let count = |byte| memchr::memchr_iter(byte, start_of_line).count();
    // Those can hold bits or a range in braces.
    let opened = if is_let_or_foreach(start_of_line) { count(b'}') } else { 0 };
    count(b';') > 0 || count(b'{') != opened || count(b'}') != opened
}

fn is_let_or_foreach(line: &[u8]) -> bool {
    line.starts_with(b"let ") || line.starts_with(b"foreach ")
}
