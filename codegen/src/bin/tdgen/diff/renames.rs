//! Renamed defs as blocks: by the edit to their names where many share it, and otherwise by class.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::changes::Mark;
use super::layout::{Block, Line, Room, left_out};
use super::listing::{of_class, of_other_classes};
use super::pairing::Pair;
use super::report::Report;
use crate::view::{counted, cut_display, main_class, with_commas};

/// Fewer than this may share an edit by chance.
const LEAST_WITH_ONE_EDIT: usize = 8;
const LONGEST_PART: usize = 40;

impl<'a> Report<'_, 'a> {
    pub fn renames(&self, room: Room) -> Vec<Block> {
        let mut edits = largest_first(&self.renamed, edit_to_name);
        let common = edits.partition_point(|pairs| pairs.len() >= LEAST_WITH_ONE_EDIT);
        let mut others = edits.split_off(common.min(room.classes)).concat();
        others.sort_unstable_by_key(|pair| pair.new.sequence());
        let mut classes = largest_first(&others, |pair| main_class(pair.new));
        let other_classes = classes.split_off(room.classes.min(classes.len()));

        let block = |pairs: &[Pair<'a>], title| {
            let shown = pairs.iter().take(room.lines_of_names.saturating_mul(2));
            let mut lines: Vec<_> =
                shown.map(|&pair| Line::new(Mark::Same, self.pair_name(pair))).collect();
            lines.extend(left_out(pairs.len() - lines.len(), "record"));
            Block { title, lines }
        };
        let mut blocks = Vec::from_iter(edits.iter().map(|pairs| block(pairs, of_edit(pairs))));
        blocks.extend(
            classes
                .iter()
                .map(|pairs| block(pairs, of_class(pairs.len(), "renamed", pairs[0].new))),
        );
        if !other_classes.is_empty() {
            let pairs = other_classes.concat();
            let title = of_other_classes(pairs.len(), "renamed", other_classes.len());
            blocks.push(block(&pairs, title));
        }
        if !self.following.is_empty() {
            let defs: Vec<_> = self.following.iter().map(|pair| pair.new).collect();
            let title = format!(
                "{} with no change but a new name in a field",
                counted(defs.len(), "record")
            );
            blocks.push(Block { title, lines: self.names(Mark::Same, "", 1, &defs, room) });
        }
        blocks
    }
}

fn largest_first<'a, K: Copy + Ord + std::hash::Hash>(
    pairs: &[Pair<'a>],
    key: impl Fn(Pair<'a>) -> K,
) -> Vec<Vec<Pair<'a>>> {
    let mut groups = FxHashMap::<_, Vec<_>>::default();
    pairs.iter().for_each(|&pair| groups.entry(key(pair)).or_default().push(pair));
    let mut groups = Vec::from_iter(groups);
    groups.sort_unstable_by_key(|(key, pairs)| (Reverse(pairs.len()), *key));
    groups.into_iter().map(|(_, pairs)| pairs).collect()
}

/// The old and the new name, without the start and the end that they share.
fn edit_to_name(pair: Pair<'_>) -> [&str; 2] {
    fn shared(old: impl Iterator<Item = char>, new: impl Iterator<Item = char>) -> usize {
        old.zip(new).take_while(|(old, new)| old == new).map(|(it, _)| it.len_utf8()).sum()
    }
    let names = [pair.old.name(), pair.new.name()];
    let start = shared(names[0].chars(), names[1].chars());
    let rests = names.map(|name| &name[start..]);
    let end = shared(rests[0].chars().rev(), rests[1].chars().rev());
    rests.map(|rest| &rest[..rest.len() - end])
}

fn of_edit(pairs: &[Pair]) -> String {
    let count = with_commas(pairs.len());
    match edit_to_name(pairs[0]).map(|part| cut_display(part, LONGEST_PART)) {
        [old, new] if old.is_empty() => format!("{count} renamed, by adding \"{new}\""),
        [old, new] if new.is_empty() => format!("{count} renamed, by dropping \"{old}\""),
        [old, new] => format!("{count} renamed, with \"{new}\" for \"{old}\""),
    }
}
