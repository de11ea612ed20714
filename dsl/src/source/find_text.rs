//! Finds where a string was written. Values are shared between records, so none knows its own place.

use memchr::memmem;

use super::{SourceMap, Span};

impl SourceMap {
    /// The place of the byte at `offset` in `text`. If `text` was pasted together, the line that
    /// holds that byte may still be found whole.
    pub fn find_in_text(&self, text: &str, offset: usize, near: Span) -> Option<Span> {
        let (text, offset) = (text.as_bytes(), offset.min(text.len()));
        let start = memchr::memrchr(b'\n', &text[..offset]).map_or(0, |end| end + 1);
        let end = memchr::memchr(b'\n', &text[offset..]).map_or(text.len(), |end| offset + end);
        let found = |from, to| Some(self.nearest(&text[from..to], near)? + (offset - from) as u32);
        found(0, text.len()).or_else(|| found(start, end)).map(Span::token)
    }

    /// The copy of `text` that is fewest lines from `near`, in its file if there is one.
    fn nearest(&self, text: &[u8], near: Span) -> Option<u32> {
        let home = self.inclusion_at(near.start)?;
        let home_line = home.file.line_at(near.start - home.start).0;
        let searched = self.inclusions.iter().filter(|_| !text.trim_ascii().is_empty());
        let copies = searched.flat_map(|inclusion| {
            memmem::find_iter(&inclusion.file.text, text).map(move |offset| {
                let lines = inclusion.file.line_at(offset as u32).0.abs_diff(home_line);
                (inclusion.start != home.start, lines, inclusion.start + offset as u32)
            })
        });
        copies.min().map(|(.., position)| position)
    }
}
