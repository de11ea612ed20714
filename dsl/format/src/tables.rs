//! Finds the lines that are aligned as a table, whose spaces stay as they are.
//!
//! Both lines of a pair stay, so they are a pair again when the result is formatted. Columns count
//! from a line's first word, so its indent plays no part.

use tdgen_dsl::lossless::TokenKind;

use crate::lines::{Line, Word};
use crate::spacing;

/// How many lines apart two rows can be. An entry can have a body, or a comment.
const REACH: usize = 24;

/// Where a word is, and what a word there in another row would have in common with it.
struct Cell<'a> {
    start: usize,
    end: usize,
    /// Its own sort, and that of the word before it.
    sorts: [&'a str; 2],
    is_padded: bool,
}

/// For each line, whether it is a row.
pub(crate) fn rows(lines: &[Line<'_>], words: &[Word<'_>]) -> Vec<bool> {
    let cells: Vec<_> = lines.iter().map(|line| cells(&words[line.words.clone()])).collect();
    let is_template = |line: usize| {
        let first = words[lines[line].words.clone()].first();
        first.is_some_and(|word| matches!(word.text, "class" | "multiclass"))
    };
    let mut is_row = vec![false; lines.len()];
    for (line, own) in cells.iter().enumerate() {
        let near = line.saturating_sub(REACH)..lines.len().min(line + REACH + 1);
        for cell in own.iter().filter(|cell| cell.is_padded) {
            for other in near.clone().filter(|&other| other != line) {
                if has_cell_like(&cells[other], cell) && is_template(line) == is_template(other) {
                    (is_row[line], is_row[other]) = (true, true);
                }
            }
        }
    }
    is_row
}

/// Up to any word that goes on in another line, and without the first.
fn cells<'a>(words: &[Word<'a>]) -> Vec<Cell<'a>> {
    let mut cells = Vec::new();
    let mut end = words.first().map_or(0, |first| first.end_from(0));
    for pair in words.windows(2).take_while(|pair| !pair[0].text.contains(['\n', '\r'])) {
        let (before, word) = (&pair[0], &pair[1]);
        let start = end + word.gap;
        end = start + word.text.chars().count();
        let is_padded = word.gap > spacing::gap(before, word)
            || word.kind == TokenKind::LineComment && word.gap > 1;
        cells.push(Cell { start, end, sorts: [sort(word), sort(before)], is_padded });
    }
    cells
}

/// Numbers are often aligned by their ends.
fn has_cell_like(cells: &[Cell<'_>], cell: &Cell<'_>) -> bool {
    let by_start = cells.binary_search_by_key(&cell.start, |other| other.start);
    let by_end = cells.binary_search_by_key(&cell.end, |other| other.end);
    [by_start, by_end].into_iter().flatten().any(|found| cells[found].sorts == cell.sorts)
}

/// Any value can stand under any other.
fn sort<'a>(word: &Word<'a>) -> &'a str {
    match word.text {
        "," | "=" | ":" | ";" | "<" if word.kind == TokenKind::Punctuation => word.text,
        _ if word.is_comment() => "//",
        _ => "",
    }
}
