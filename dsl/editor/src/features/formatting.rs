//! Formats a document, or some of its lines.

use gen_lsp_types::{self as lsp, TextEdit};

use crate::documents::Document;

/// An edit for each line that changes, so that the cursor and marks stay. `None` after a syntax error.
pub fn format(document: &Document, range: Option<lsp::Range>) -> Option<Vec<TextEdit>> {
    let text = &document.text;
    let is_chosen = |numbers: std::ops::Range<usize>| {
        range.is_none_or(|lsp::Range { start, end }| {
            // A selection of whole lines ends at the start of the next.
            let last =
                if end.character == 0 && end.line > start.line { end.line - 1 } else { end.line };
            numbers.start <= last as usize + 1 && numbers.end > start.line as usize + 1
        })
    };
    let formatted = tdgen_format::format_lines("", text.as_str(), &is_chosen).ok()?;
    let (mut edits, last) = (Vec::new(), text.line_of(text.as_str().len()));
    // The last line may gain a line end.
    for (index, line) in formatted.splitn(last + 1, '\n').enumerate() {
        if text.as_str()[text.line(index)] != *line {
            let new_text = line.replace('\n', document.line_end);
            edits.push(TextEdit { range: text.range(text.line(index)), new_text });
        }
    }
    Some(edits)
}
