//! Chooses the source line to show for a group: one that was edited, if any can be found.

use super::changes::{Change, Kind, Mark};
use super::report::{Group, Report};
use super::shared_line::{Clues, SourceLine, bounds};

impl<'a> Report<'_, 'a> {
    /// `edits` are the first def's, with their pieces.
    pub fn source_of(&self, group: &Group<'a>, edits: &[Change<'a>]) -> Option<SourceLine> {
        let position = self.main_change(group).min(edits.len() - 1);
        let main = &edits[position];
        let side = usize::from(edits.iter().any(|change| change.kind != Kind::FieldRemoved));
        let words = [Mark::Removed, Mark::Added].map(|mark| words_of(main, mark));
        let clues = |side: usize| Clues {
            field: main.field(),
            bits: main.path.split_once('{').and_then(|(_, range)| bounds(range)),
            words: &words[side],
            many_edits: self.is_long(),
        };
        let of_defs = |side: usize| {
            let defs = group.pairs.iter().map(|pair| [pair.old, pair.new][side]);
            self.sources.shared_line(side, defs, Some(clues(side)))
        };
        let own = of_defs(side);
        if own.as_ref().is_some_and(|line| line.is_edited) {
            return own;
        }

        let of_anonymous_records = || {
            let inner = main.fields[side].filter(|_| main.path.contains('.'))?;
            let changes = group.changes[position].iter();
            let defs = changes.filter_map(|&it| Some(self.changes[it].fields[side]?.record()));
            self.sources.shared_line(side, defs, Some(Clues { field: inner.name(), ..clues(side) }))
        };
        let if_edited = |line: Option<SourceLine>| line.filter(|line| line.is_edited);
        // An edit may be to a variable, or only delete a line. Among many, that would be a wild guess.
        let elsewhere = || {
            (self.sources.only_edited_line(side, &words[side]))
                .or_else(|| if_edited(of_defs(1 - side)))
                .or_else(|| self.sources.only_edited_line(1 - side, &words[1 - side]))
        };
        if_edited(of_anonymous_records()).or_else(|| (!self.is_long()).then(elsewhere)?).or(own)
    }
}

/// The first words of the pieces with this `mark`, and then the name of the field.
fn words_of<'c>(change: &'c Change, mark: Mark) -> Vec<&'c str> {
    let pieces = change.pieces.iter().filter(|piece| piece.0 == mark);
    let words = pieces.flat_map(|it| it.1.split(|it: char| !it.is_alphanumeric() && it != '_'));
    words.filter(|word| !word.is_empty()).take(8).chain([change.field()]).collect()
}
