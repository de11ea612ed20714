//! Chooses the line to show for a group, by trying ever less certain guesses.

use super::clues::Clues;
use super::shared_line::shared_line;
use super::sources::{SourceLine, Sources};
use crate::changes::{Change, Kind};
use crate::report::{Edit, Group, Report};
use crate::side::Side;

/// `examples` are those of the group's first edits, with their pieces.
pub(crate) fn line_of_group<'a>(
    report: &Report<'a>,
    sources: &Sources<'a>,
    group: &Group<'a>,
    examples: &[Change<'a>],
) -> Option<SourceLine> {
    let position = report.main_edit(group).min(examples.len() - 1);
    let search = Search {
        report,
        sources,
        group,
        edit: &group.edits[position],
        change: &examples[position],
    };
    let only_removes = examples.iter().all(|change| change.kind == Kind::FieldRemoved);
    let side = if only_removes { Side::Old } else { Side::New };

    let shared = search.line_of_defs(side);
    if shared.as_ref().is_some_and(|line| line.is_edited) {
        return shared;
    }
    if let Some(line) = search.line_of_inner_defs(side).filter(|line| line.is_edited) {
        return Some(line);
    }
    // An edit may be to a variable, or only delete a line. Among many, that would be a wild guess.
    if report.is_long() {
        return shared;
    }
    search
        .only_edited_line(side)
        .or_else(|| search.line_of_defs(side.other()).filter(|line| line.is_edited))
        .or_else(|| search.only_edited_line(side.other()))
        .or(shared)
}

struct Search<'s, 'a> {
    report: &'s Report<'a>,
    sources: &'s Sources<'a>,
    group: &'s Group<'a>,
    /// The group's main edit, and its example.
    edit: &'s Edit,
    change: &'s Change<'a>,
}

impl Search<'_, '_> {
    fn clues(&self, side: Side) -> Clues<'_> {
        Clues::new(self.change, side, self.report.is_long())
    }

    fn line_of_defs(&self, side: Side) -> Option<SourceLine> {
        let defs = self.group.pairs.iter().map(|pair| pair[side]);
        shared_line(self.sources, side, defs, Some(&self.clues(side)))
    }

    /// If the change is inside anonymous defs, the line that those share.
    fn line_of_inner_defs(&self, side: Side) -> Option<SourceLine> {
        if !self.change.path.contains('.') {
            return None;
        }
        let mut clues = self.clues(side);
        clues.field = self.change.fields[side]?.name();
        let fields =
            self.edit.changes.iter().filter_map(|&id| self.report.changes[id].fields[side]);
        shared_line(self.sources, side, fields.map(|field| field.record()), Some(&clues))
    }

    /// The edited line that holds a word of the change, if the whole side has just one.
    fn only_edited_line(&self, side: Side) -> Option<SourceLine> {
        let clues = self.clues(side);
        let lines = self.sources.all_edited_lines(side).iter();
        let mut found = lines.filter(|line| clues.words_in(&line.text) > 0);
        match (found.next(), found.next()) {
            (Some(line), None) => Some(line.clone()),
            _ => None,
        }
    }
}
