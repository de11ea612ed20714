//! Finds the defs that were edited, among those that neither a name nor their content pairs up.
//!
//! Two defs are as similar as the share of their traits' weight that they have in common.

use rustc_hash::FxHashMap;

use super::both;
use super::pairing::Pair;
use super::traits::{Profile, Traits};
use crate::view::main_class;

/// A wrong pair of named defs claims a rename, and one of numbered defs only reads less well.
const LEAST_FOR_NAMED: f32 = 0.5;
const LEAST_FOR_NUMBERED: f32 = 0.25;
/// How many defs are looked at, through its rarest traits, as a partner for each.
const MOST_LOOKED_AT: usize = 200;
const MOST_COMPARED: usize = 6;

/// Neither side is empty.
pub(super) fn best_pairs<'a>(
    mut old: Vec<Profile<'a>>,
    mut new: Vec<Profile<'a>>,
) -> Vec<Pair<'a>> {
    let is_numbered = old.iter().any(|profile| profile.is_numbered);
    let least = if is_numbered { LEAST_FOR_NUMBERED } else { LEAST_FOR_NAMED };
    let holders = index_and_weigh(&mut old, &mut new);
    let score = |indexes: std::ops::Range<usize>| {
        let (mut scored, mut votes) = (Vec::new(), vec![0.0; new.len()]);
        for index in indexes {
            let (traits, position) = (&old[index].traits, index * new.len() / old.len());
            for other in candidates(traits, &holders, position, &mut votes) {
                let score = share_in_common(traits, &new[other].traits);
                scored.extend((score >= least).then_some((score, index, other)));
            }
        }
        scored
    };
    let mut scored = match old.len() {
        count @ ..MOST_LOOKED_AT => score(0..count),
        count => <[_; 2]>::from(both(|| score(0..count / 2), || score(count / 2..count))).concat(),
    };
    scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));

    let [mut old, mut new] = [old, new].map(|side| Vec::from_iter(side.into_iter().map(Some)));
    let mut pairs = Vec::new();
    for (_, index, other) in scored {
        if let (Some(first), Some(second)) = (&old[index], &new[other]) {
            pairs.push(Pair { old: first.def, new: second.def });
            (old[index], new[other]) = (None, None);
        }
    }
    // A numbered def that sets one field has nothing in common with its edited self: order must do.
    let plain = |side: Vec<Option<Profile<'a>>>| {
        side.into_iter()
            .flatten()
            .filter(|it| it.is_numbered && it.own_field_count <= 1)
            .map(|it| it.def)
    };
    let mut waiting: FxHashMap<_, Vec<_>> = FxHashMap::default();
    plain(new).rev().for_each(|def| waiting.entry(main_class(def)).or_default().push(def));
    pairs.extend(
        plain(old)
            .filter_map(|old| Some(Pair { old, new: waiting.get_mut(main_class(old))?.pop()? })),
    );
    pairs
}

/// For each trait, how many old defs have it, and which new ones.
type Holders = FxHashMap<u64, (usize, Vec<u32>)>;

/// What many defs have says little about any, so it loses weight.
fn index_and_weigh<'a>(old: &mut [Profile<'a>], new: &mut [Profile<'a>]) -> Holders {
    let mut holders = Holders::default();
    for (number, _) in old.iter().flat_map(|profile| &profile.traits) {
        holders.entry(*number).or_default().0 += 1;
    }
    for (index, profile) in (0..).zip(&*new) {
        profile
            .traits
            .iter()
            .for_each(|(number, _)| holders.entry(*number).or_default().1.push(index));
    }
    let dampers: Vec<_> =
        (0..=old.len().max(new.len())).map(|count| 1.0 + (count as f32).ln()).collect();
    for (number, weight) in old.iter_mut().chain(new).flat_map(|profile| &mut profile.traits) {
        let (old_count, new_holders) = &holders[number];
        *weight /= dampers[new_holders.len().max(*old_count)];
    }
    holders
}

/// The new defs that share the most with the rarest of `traits`. Of very many that have a trait,
/// those near `position` are taken. `votes` is scratch space, all zero.
fn candidates(
    traits: &Traits,
    holders: &Holders,
    position: usize,
    votes: &mut [f32],
) -> Vec<usize> {
    let lists = traits.iter().map(|(number, weight)| (&holders[number].1, *weight));
    let mut lists: Vec<_> = lists.filter(|(list, _)| !list.is_empty()).collect();
    lists.sort_unstable_by_key(|(list, _)| list.len());
    let (mut found, mut room) = (Vec::with_capacity(MOST_LOOKED_AT), MOST_LOOKED_AT);
    for (list, weight) in lists {
        if list.len() > room && !found.is_empty() {
            break;
        }
        let middle = list.partition_point(|&index| (index as usize) < position);
        let start = middle.saturating_sub(room / 2).min(list.len().saturating_sub(room));
        for index in list[start..].iter().take(room).map(|&index| index as usize) {
            found.extend((votes[index] == 0.0).then_some(index));
            votes[index] += weight;
        }
        room = room.saturating_sub(list.len());
    }
    let mut best = found.clone();
    if best.len() > MOST_COMPARED {
        let distance = |index: usize| (index.abs_diff(position), index);
        best.select_nth_unstable_by(MOST_COMPARED, |&a, &b| {
            votes[b].total_cmp(&votes[a]).then_with(|| distance(a).cmp(&distance(b)))
        });
        best.truncate(MOST_COMPARED);
    }
    found.into_iter().for_each(|index| votes[index] = 0.0);
    best
}

fn share_in_common(old: &Traits, new: &Traits) -> f32 {
    let (mut shared, mut others) = (0.0, new.iter().peekable());
    for (hash, weight) in old {
        while others.next_if(|other| other.0 < *hash).is_some() {}
        shared += others.next_if(|other| other.0 == *hash).map_or(0.0, |other| weight + other.1);
    }
    shared / old.iter().chain(new).map(|(_, weight)| weight).sum::<f32>()
}
