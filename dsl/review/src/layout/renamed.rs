//! Renamed defs as blocks: by the edit to their names where many share it, and otherwise by class.

use std::cmp::Reverse;
use std::hash::Hash;

use rustc_hash::FxHashMap;
use tdgen_dsl::Record;
use tdgen_views::main_class;
use tdgen_views::text::{counted, shortened, with_commas};

use super::block::{Block, Line, WIDTH};
use super::context::{Context, title_of_class, title_of_other_classes};
use crate::changes::Mark;
use crate::side::{Both, Pair, Side};

/// Fewer than this may share an edit by chance.
const LEAST_WITH_ONE_EDIT: usize = 8;
const LONGEST_PART: usize = 40;

pub(super) fn blocks(context: &Context) -> Vec<Block> {
    let Context { report, caps, .. } = context;
    let mut by_edit = largest_first(&report.renamed, edit_to_name);
    let common_count = by_edit.partition_point(|pairs| pairs.len() >= LEAST_WITH_ONE_EDIT);
    let mut others = by_edit.split_off(common_count.min(caps.classes)).concat();
    others.sort_unstable_by_key(|pair| pair.new.sequence());
    let mut by_class = largest_first(&others, |pair| main_class(pair.new));
    let other_classes = by_class.split_off(caps.classes.min(by_class.len()));

    let mut blocks = Vec::new();
    for pairs in &by_edit {
        blocks.push(block(context, title_of_edit(pairs), pairs));
    }
    for pairs in &by_class {
        blocks.push(block(context, title_of_class(pairs.len(), "renamed", pairs[0].new), pairs));
    }
    if !other_classes.is_empty() {
        let pairs = other_classes.concat();
        let title = title_of_other_classes(pairs.len(), "renamed", other_classes.len());
        blocks.push(block(context, title, &pairs));
    }
    if !report.following.is_empty() {
        let defs: Vec<_> = report.following.iter().map(|pair| pair.new).collect();
        let title =
            format!("{} with no change but a new name in a field", counted(defs.len(), "record"));
        blocks.push(Block::new(title, context.names(Mark::Same, "", Side::New, &defs)));
    }
    blocks
}

fn block<'a>(context: &Context<'_, 'a>, title: String, pairs: &[Pair<'a>]) -> Block {
    let shown = pairs.iter().take(context.caps.lines_of_names.saturating_mul(2));
    let line = |&pair: &Pair<'a>| {
        let mut text = context.pair_name(pair);
        let hidden = context.report.hidden_differences(pair);
        if !hidden.is_empty() {
            text += &format!(", which also changed in {}", shortened(hidden.join(", "), WIDTH));
        }
        Line::new(Mark::Same, text)
    };
    let mut lines: Vec<_> = shown.map(line).collect();
    lines.extend(Line::left_out(pairs.len() - lines.len(), "record"));
    Block::new(title, lines)
}

/// The pairs of each key.
fn largest_first<'a, K: Copy + Ord + Hash>(
    pairs: &[Pair<'a>],
    key: impl Fn(Pair<'a>) -> K,
) -> Vec<Vec<Pair<'a>>> {
    let mut groups: FxHashMap<K, Vec<_>> = FxHashMap::default();
    for &pair in pairs {
        groups.entry(key(pair)).or_default().push(pair);
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_unstable_by_key(|(key, pairs)| (Reverse(pairs.len()), *key));
    groups.into_iter().map(|(_, pairs)| pairs).collect()
}

/// The old and the new name, without the start and the end that they share.
fn edit_to_name(pair: Pair<'_>) -> Both<&str> {
    let names = pair.map(Record::name);
    let start = shared_bytes(names.map(str::chars));
    let rests = names.map(|name| &name[start..]);
    let end = shared_bytes(rests.map(|rest| rest.chars().rev()));
    rests.map(|rest| &rest[..rest.len() - end])
}

fn shared_bytes(characters: Both<impl Iterator<Item = char>>) -> usize {
    let shared = characters.old.zip(characters.new).take_while(|(old, new)| old == new);
    shared.map(|(character, _)| character.len_utf8()).sum()
}

fn title_of_edit(pairs: &[Pair]) -> String {
    let count = with_commas(pairs.len());
    let Both { old, new } = edit_to_name(pairs[0]).map(|part| shortened(part, LONGEST_PART));
    if old.is_empty() {
        format!("{count} renamed, by adding \"{new}\"")
    } else if new.is_empty() {
        format!("{count} renamed, by dropping \"{old}\"")
    } else {
        format!("{count} renamed, with \"{new}\" for \"{old}\"")
    }
}
