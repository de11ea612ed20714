//! Tells which lines of a file its other version does not have.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

pub(super) struct File {
    text: String,
    /// Where each line is in the text, and whether it is edited.
    lines: Vec<(Range<usize>, bool)>,
}

impl File {
    pub fn compared(text: String, other: &str) -> File {
        /// A file with more lines than this that are new was rewritten, and aligning it tells little.
        const MOST_ALIGNED: usize = 300;
        if text == other {
            let lines = line_ranges(&text).into_iter().map(|line| (line, false)).collect();
            return File { text, lines };
        }
        let (mut input, lines, other_lines) =
            (InternedInput::default(), line_ranges(&text), line_ranges(other));
        input.reserve(other_lines.len() as u32, lines.len() as u32);
        input.update_before(other_lines.into_iter().map(|line| other[line].trim_ascii()));
        let known = input.interner.num_tokens();
        input.update_after(lines.iter().map(|line| text[line.clone()].trim_ascii()));

        let mut is_edited: Vec<_> = input.after.iter().map(|line| line.0 >= known).collect();
        if is_edited.iter().filter(|&&is_new| is_new).count() <= MOST_ALIGNED {
            let diff = Diff::compute(Algorithm::Histogram, &input);
            (0..).zip(&mut is_edited).for_each(|(index, it)| *it = diff.is_added(index));
        }
        File { lines: lines.into_iter().zip(is_edited).collect(), text }
    }

    pub fn lines_after(&self, number: usize) -> impl Iterator<Item = &str> {
        self.lines.iter().skip(number).map(|(range, _)| &self.text[range.clone()])
    }

    /// Those with these `numbers` that hold more than a brace or a comment, trimmed.
    pub fn edited(&self, numbers: Range<usize>) -> impl Iterator<Item = (usize, &str)> {
        let lines = self.lines.get(numbers.start - 1..).unwrap_or_default();
        let edited = numbers.zip(lines).filter(|(_, (_, is_edited))| *is_edited);
        (edited.map(|(number, (range, _))| (number, self.text[range.clone()].trim())))
            .filter(|(_, text)| text.len() > 1 && !text.starts_with("//"))
    }
}

fn line_ranges(text: &str) -> Vec<Range<usize>> {
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.scan(0, |start, end| Some(std::mem::replace(start, end + 1)..end)).collect()
}
