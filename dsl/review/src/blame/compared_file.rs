//! Tells which lines of a file its other version does not have.

use std::borrow::Cow;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

pub(super) struct ComparedFile<'a> {
    text: Cow<'a, str>,
    /// Where each line is in the text.
    lines: Vec<Range<usize>>,
    /// By line.
    is_edited: Vec<bool>,
}

#[derive(Clone)]
pub(super) struct EditedLine {
    /// From 1.
    pub number: usize,
    /// Trimmed.
    pub text: String,
}

impl<'a> ComparedFile<'a> {
    pub fn new(text: Cow<'a, str>, other_text: &str) -> Self {
        let lines = line_ranges(&text);
        let is_edited = if text == other_text {
            vec![false; lines.len()]
        } else {
            find_edited(&text, &lines, other_text)
        };
        ComparedFile { text, lines, is_edited }
    }

    pub fn lines_after(&self, number: usize) -> impl Iterator<Item = &str> {
        self.lines.iter().skip(number).map(|range| &self.text[range.clone()])
    }

    /// The edited lines with these `numbers` that hold more than a brace or a comment.
    pub fn edited_lines(&self, numbers: Range<usize>) -> Vec<EditedLine> {
        let mut edited = Vec::new();
        for number in numbers.start..numbers.end.min(self.lines.len() + 1) {
            if !self.is_edited[number - 1] {
                continue;
            }
            let text = self.text[self.lines[number - 1].clone()].trim();
            if text.len() > 1 && !text.starts_with("//") {
                edited.push(EditedLine { number, text: text.to_owned() });
            }
        }
        edited
    }
}

/// Indentation does not count.
fn find_edited(text: &str, lines: &[Range<usize>], other_text: &str) -> Vec<bool> {
    /// A file with more new lines than this was rewritten, and aligning it tells little.
    const MOST_ALIGNED: usize = 300;
    let other_lines = line_ranges(other_text);
    let mut input = InternedInput::default();
    input.reserve(other_lines.len() as u32, lines.len() as u32);
    input.update_before(other_lines.into_iter().map(|line| other_text[line].trim_ascii()));
    let known_count = input.interner.num_tokens();
    input.update_after(lines.iter().map(|line| text[line.clone()].trim_ascii()));

    let is_new: Vec<_> = input.after.iter().map(|line| line.0 >= known_count).collect();
    if is_new.iter().filter(|&&is_new| is_new).count() > MOST_ALIGNED {
        return is_new;
    }
    let diff = Diff::compute(Algorithm::Histogram, &input);
    (0..lines.len() as u32).map(|index| diff.is_added(index)).collect()
}

fn line_ranges(text: &str) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]) {
        ranges.push(start..end);
        start = end + 1;
    }
    ranges
}
