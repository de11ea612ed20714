//! Finds the defs that were edited, among those that neither a name nor their content pairs up.
//!
//! A def is a set of weighted *traits*: each field that it sets, and the words and defs in that
//! field. Two defs are as similar as the share of their weight that they have in common.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use tdgen::dsl::{Record, Value, ValueKind};

use super::pairing::Pair;
use crate::view::{View, main_class};

/// A wrong pair of named defs claims a rename, and one of numbered defs only reads less well.
const LEAST_FOR_NAMED: f32 = 0.5;
const LEAST_FOR_NUMBERED: f32 = 0.25;
/// How many defs are looked at, through its rarest traits, as a partner for each.
const MOST_LOOKED_AT: usize = 200;
const MOST_COMPARED: usize = 6;
const MOST_PARTS: usize = 64;

/// Sorted by hash.
type Traits = Vec<(u64, f32)>;

pub(super) fn best_pairs<'a>(
    (old_view, old): (&View<'a>, &[Record<'a>]),
    (new_view, new): (&View<'a>, &[Record<'a>]),
) -> Vec<Pair<'a>> {
    let is_numbered = old.first().is_some_and(|&def| old_view.stable.is_numbered(def));
    let mut old_traits: Vec<_> = old.iter().map(|&def| traits(old_view, def)).collect();
    let mut new_traits: Vec<_> = new.iter().map(|&def| traits(new_view, def)).collect();
    // How many old defs have each trait, and which new ones.
    let mut holders: FxHashMap<u64, (usize, Vec<usize>)> = FxHashMap::default();
    old_traits.iter().flatten().for_each(|(hash, _)| holders.entry(*hash).or_default().0 += 1);
    for (index, traits) in new_traits.iter().enumerate() {
        traits.iter().for_each(|(hash, _)| holders.entry(*hash).or_default().1.push(index));
    }
    // What many defs have says little about any.
    for (hash, weight) in old_traits.iter_mut().chain(&mut new_traits).flatten() {
        let (old_count, new_holders) = &holders[hash];
        *weight /= 1.0 + (new_holders.len().max(*old_count) as f32).ln();
    }

    let least = if is_numbered { LEAST_FOR_NUMBERED } else { LEAST_FOR_NAMED };
    let mut scored = Vec::new();
    for (index, traits) in old_traits.iter().enumerate() {
        for other in candidates(traits, &holders, index * new.len() / old.len()) {
            let score = share_in_common(traits, &new_traits[other]);
            scored.extend((score >= least).then_some((score, index, other)));
        }
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));

    let (mut old, mut new): (Vec<_>, Vec<_>) =
        (old.iter().copied().map(Some).collect(), new.iter().copied().map(Some).collect());
    let mut pairs = Vec::new();
    for (_, index, other) in scored {
        if let (Some(first), Some(second)) = (old[index], new[other]) {
            (old[index], new[other]) = (None, None);
            pairs.push(Pair { old: first, new: second });
        }
    }
    if is_numbered {
        pairs.extend(pair_the_plain((old_view, old), (new_view, new)));
    }
    pairs
}

/// A def that sets one field has nothing in common with its edited self, so order must do.
fn pair_the_plain<'a>(
    (old_view, old): (&View<'a>, Vec<Option<Record<'a>>>),
    (new_view, new): (&View<'a>, Vec<Option<Record<'a>>>),
) -> Vec<Pair<'a>> {
    let mut waiting: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for def in new.into_iter().flatten().rev().filter(|&def| new_view.own_fields(def).len() <= 1) {
        waiting.entry(main_class(def)).or_default().push(def);
    }
    let plain = old.into_iter().flatten().filter(|&def| old_view.own_fields(def).len() <= 1);
    plain
        .filter_map(|old| Some(Pair { old, new: waiting.get_mut(main_class(old))?.pop()? }))
        .collect()
}

/// The new defs that share the most with the rarest of `traits`. Of very many that have a trait,
/// those near `position` are taken.
fn candidates(
    traits: &Traits,
    holders: &FxHashMap<u64, (usize, Vec<usize>)>,
    position: usize,
) -> Vec<usize> {
    let mut lists: Vec<_> =
        traits.iter().map(|(hash, weight)| (&holders[hash].1, *weight)).collect();
    lists.sort_unstable_by_key(|(list, _)| list.len());
    let (mut votes, mut room) = (FxHashMap::<usize, f32>::default(), MOST_LOOKED_AT);
    for (list, weight) in lists {
        if list.len() > room && !votes.is_empty() {
            break;
        }
        let middle = list.partition_point(|&index| index < position);
        let start = middle.saturating_sub(room / 2).min(list.len().saturating_sub(room));
        for &index in list[start..].iter().take(room) {
            *votes.entry(index).or_default() += weight;
        }
        room = room.saturating_sub(list.len());
    }
    let mut votes: Vec<_> = votes.into_iter().collect();
    let distance = |index: usize| (index.abs_diff(position), index);
    votes.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(distance(a.0).cmp(&distance(b.0))));
    votes.into_iter().take(MOST_COMPARED).map(|(index, _)| index).collect()
}

fn share_in_common(old: &Traits, new: &Traits) -> f32 {
    let (mut shared, mut others) = (0.0, new.iter().peekable());
    for (hash, weight) in old {
        while others.next_if(|other| other.0 < *hash).is_some() {}
        shared += others.next_if(|other| other.0 == *hash).map_or(0.0, |other| weight + other.1);
    }
    shared / old.iter().chain(new).map(|(_, weight)| weight).sum::<f32>()
}

fn traits<'a>(view: &View<'a>, def: Record<'a>) -> Traits {
    let name = if view.stable.is_numbered(def) { "" } else { def.name() };
    let mut traits = Traits::new();
    let mut add = |key: &str, parts: &[u64], weight: f32| {
        let share = weight / parts.len() as f32;
        traits.extend(parts.iter().map(|part| (FxBuildHasher.hash_one((key, part)), share)));
    };
    add("NAME", &words(name).collect::<Vec<_>>(), 1.0);
    for (field, fingerprint) in view.own_fields(def) {
        let value = field.value();
        match value.kind() {
            // What follows the name was not edited.
            ValueKind::Def(other) if other == def => add(field.name(), &[0], 1.0),
            ValueKind::String(text) if !name.is_empty() && has_name(text, name) => {
                let rest = text.to_ascii_lowercase().replace(&name.to_ascii_lowercase(), "");
                add(field.name(), &[FxBuildHasher.hash_one(rest)], 1.0);
            }
            _ => match parts(view, value).as_slice() {
                [] => add(field.name(), &[fingerprint], 1.0),
                parts => {
                    add(field.name(), &[fingerprint], 0.5);
                    add(field.name(), parts, 1.5);
                }
            },
        }
    }
    traits.sort_unstable_by_key(|(hash, _)| *hash);
    traits.dedup_by(|later, first| {
        first.1 += if later.0 == first.0 { later.1 } else { 0.0 };
        later.0 == first.0
    });
    traits
}

fn has_name(text: &str, name: &str) -> bool {
    text.as_bytes().windows(name.len()).any(|part| part.eq_ignore_ascii_case(name.as_bytes()))
}

/// The first words of a string, or the first leaves of a list, a dag or a numbered def.
fn parts<'a>(view: &View<'a>, value: Value<'a>) -> Vec<u64> {
    let (mut parts, mut pending) = (Vec::new(), vec![value]);
    for position in 0..MOST_PARTS {
        let Some(&part) = pending.get(position) else { break };
        match part.kind() {
            ValueKind::String(text) | ValueKind::Code(text) => parts.extend(words(text)),
            ValueKind::List(list) => pending.extend(list.iter().take(MOST_PARTS)),
            ValueKind::Dag(dag) => {
                pending.push(dag.operator());
                pending.extend(dag.args().take(MOST_PARTS).map(|arg| arg.value()));
            }
            ValueKind::Def(def) if position == 0 && view.stable.is_numbered(def) => {
                parts.extend(view.own_fields(def).iter().take(MOST_PARTS).map(|field| field.1))
            }
            _ if position == 0 => {}
            _ => parts.push(view.stable.value_fingerprint(part)),
        }
    }
    parts
}

fn words(text: &str) -> impl Iterator<Item = u64> {
    let words = text.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).take(MOST_PARTS).map(|word| FxBuildHasher.hash_one(word))
}
