//! The lines of a block that point at the source.

use tdgen_views::text::shortened;

use super::block::{Caps, Line, WIDTH};
use crate::blame::{SourceLine, Sources};
use crate::changes::Mark;
use crate::side::Side;

/// `edited` are lines that the edit touched.
pub(crate) fn source_lines(sources: &Sources, edited: &[SourceLine], caps: Caps) -> Vec<Line> {
    let line = |line: &SourceLine| match line.side {
        Side::Old => source_line("was at", sources, line),
        Side::New => source_line("at", sources, line),
    };
    let mut lines: Vec<_> = edited.iter().take(caps.sources).map(line).collect();
    if caps.sources > 1 {
        lines.extend(Line::left_out(edited.len() - lines.len(), "line"));
    }
    lines
}

pub(super) fn source_line(lead: &str, sources: &Sources, line: &SourceLine) -> Line {
    let place = sources.place(line.side, &line.path, line.number);
    let text = shortened(line.text.replace('\t', " "), WIDTH);
    Line::new(Mark::Same, format!("{lead} {place}  {text}"))
}
