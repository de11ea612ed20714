//! What tells the line of one change from those of others.

use crate::changes::{Change, Mark};
use crate::side::Side;

pub(super) struct Clues<'c> {
    /// A field that changed in all the defs.
    pub field: &'c str,
    /// Those of its bits that changed, if it is a wide vector.
    bits: Option<BitRange>,
    /// The first words that only this side has, and then the name of the field.
    pub words: Vec<&'c str>,
    /// If so, an edited line that holds none of the words is likely about another change.
    pub among_many_edits: bool,
}

impl<'c> Clues<'c> {
    pub fn new(change: &'c Change, side: Side, among_many_edits: bool) -> Self {
        const MOST_WORDS: usize = 8;
        let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
        let texts = change.texts_marked(Mark::only_in(side));
        let words = texts.flat_map(|text| text.split(is_separator)).filter(|word| !word.is_empty());
        Clues {
            field: change.field(),
            bits: change.path.split_once('{').and_then(|(_, range)| BitRange::parse(range)),
            words: words.take(MOST_WORDS).chain([change.field()]).collect(),
            among_many_edits,
        }
    }

    pub fn words_in(&self, line: &str) -> usize {
        self.words.iter().filter(|word| line.contains(**word)).count()
    }

    /// Whether `line` sets only other bits of the field, as `let Inst{7-4} = 1;` does for a change to
    /// `Inst{2}`.
    pub fn rule_out(&self, line: &str) -> bool {
        let Some(changed) = self.bits else { return false };
        let Some((target, _)) = line.split_once('=') else { return false };
        let Some((name, range)) = target.split_once('{') else { return false };
        let Some(set) = BitRange::parse(range) else { return false };
        name.trim_end().ends_with(self.field) && (set.high < changed.low || set.low > changed.high)
    }
}

#[derive(Clone, Copy)]
struct BitRange {
    high: usize,
    low: usize,
}

impl BitRange {
    /// The highest and the lowest number in `text`, if it holds no other words.
    fn parse(text: &str) -> Option<BitRange> {
        let mut numbers: Vec<usize> = Vec::new();
        for word in text.split(|character: char| !character.is_alphanumeric()) {
            if !word.is_empty() {
                numbers.push(word.parse().ok()?);
            }
        }
        Some(BitRange { high: *numbers.iter().max()?, low: *numbers.iter().min()? })
    }
}
