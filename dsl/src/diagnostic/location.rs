//! A place in a source file.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A place in a source file, with its line of text. Displays as `file:line:column`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Location {
    path: PathBuf,
    line: usize,
    /// The characters at the start of a very long line that `line_text` leaves out.
    skipped: usize,
    line_text: String,
    marked: Range<usize>,
}

impl Location {
    pub(crate) fn new(path: PathBuf, line: usize, text: &[u8], marked: Range<usize>) -> Self {
        /// A generated file can be one line with thousands of places in it.
        const MOST_AROUND: usize = 1_000;
        let from = match marked.start.checked_sub(MOST_AROUND) {
            Some(from) => next_character_start(text, from),
            None => 0,
        };
        let to = next_character_start(text, marked.start + MOST_AROUND);
        let skipped = count_characters(&text[..from]);
        let (text, marked) = (&text[from..to], marked.start - from..marked.end.min(to) - from);

        // Decoded in pieces, so the range stays right when bad bytes become replacement characters.
        let mut line_text = String::from_utf8_lossy(&text[..marked.start]).into_owned();
        let start = line_text.len();
        line_text += &String::from_utf8_lossy(&text[marked.clone()]);
        let end = line_text.len();
        line_text += &String::from_utf8_lossy(&text[marked.end..]);
        Location { path, line, skipped, line_text, marked: start..end }
    }

    /// The file, spelt as it was opened.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, counted in characters from 1.
    pub fn column(&self) -> usize {
        self.skipped + self.line_text[..self.marked.start].chars().count() + 1
    }

    /// The line, without its line end. Of a very long one, only the part around the place.
    pub fn line_text(&self) -> &str {
        &self.line_text
    }

    /// The bytes of [`line_text`](Self::line_text) that are meant.
    pub fn marked(&self) -> Range<usize> {
        self.marked.clone()
    }
}

fn continues_a_character(byte: u8) -> bool {
    matches!(byte, 0x80..0xC0)
}

/// The first place from `at` on that is not inside a character, or the end of `text`.
fn next_character_start(text: &[u8], at: usize) -> usize {
    const MOST_CONTINUATIONS: usize = 3;
    let mut start = at.min(text.len());
    while start < text.len().min(at + MOST_CONTINUATIONS) && continues_a_character(text[start]) {
        start += 1;
    }
    start
}

fn count_characters(text: &[u8]) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    text.iter().filter(|&&byte| !continues_a_character(byte)).count()
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.path.display(), self.line, self.column())
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
