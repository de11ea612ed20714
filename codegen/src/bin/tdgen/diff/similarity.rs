//! Finds the defs that were edited, among those that neither a name nor their content pairs up.
//!
//! Two defs are as similar as the share of their traits' weight that they have in common.

use std::cmp::Reverse;
use std::num::NonZero;
use std::ops::Range;

use rustc_hash::FxHashMap;
use tdgen::dsl::Record;

use super::pairing::Pair;
use super::traits::{Profiles, Trait};
use crate::view::{View, main_class};
use tdgen::dsl::parallel;

/// A wrong pair of named defs claims a rename, and one of numbered defs only reads less well.
const LEAST_FOR_NAMED: f32 = 0.5;
const LEAST_FOR_NUMBERED: f32 = 0.25;
/// How many defs are looked at, through its rarest traits, as a partner for each.
const MOST_LOOKED_AT: usize = 200;
const MOST_COMPARED: usize = 6;

/// Each of `buckets` is some old defs and some new ones, which are compared only with one another.
pub(super) fn best_pairs<'a>(
    views: [&View<'a>; 2],
    mut buckets: Vec<[&[Record<'a>]; 2]>,
) -> Vec<Pair<'a>> {
    /// Fewer defs than this are not worth a thread.
    const BLOCK: usize = 256;
    let Some([[first, ..], _]) = buckets.first() else { return Vec::new() };
    let is_numbered = views[0].stable.is_numbered(*first);
    let least = if is_numbered { LEAST_FOR_NUMBERED } else { LEAST_FOR_NAMED };
    // The largest first, so that the threads end together.
    buckets.sort_by_key(|[old, new]| Reverse(old.len() + new.len()));
    let threads = match buckets.iter().flatten().map(|defs| defs.len()).sum() {
        ..BLOCK => NonZero::<usize>::MIN,
        _ => views[1].threads,
    };

    let sides = buckets.as_flattened().iter().enumerate();
    let profiles =
        parallel::map_costly(threads, sides, |(index, defs)| Profiles::of(views[index % 2], defs));
    let mut profiles = profiles.into_iter();
    let profiles = Vec::from_iter(std::iter::from_fn(|| profiles.next().zip(profiles.next())));
    let indexes =
        parallel::map_costly(threads, profiles.into_iter(), |(old, new)| Index::new(old, new));

    let blocks = buckets.iter().enumerate().flat_map(|(bucket, [old, _])| {
        // Each block sets up tables that are as large as the new side.
        let (size, end) = (BLOCK.max(old.len() / 16), old.len());
        (0..end).step_by(size).map(move |start| (bucket, start..end.min(start + size)))
    });
    let score = |(bucket, block): (usize, _)| (bucket, indexes[bucket].score(block, least));
    let mut scored = vec![Vec::new(); buckets.len()];
    for (bucket, block) in parallel::map_costly(threads, Vec::from_iter(blocks).into_iter(), score)
    {
        scored[bucket].extend(block);
    }
    let choose = |(bucket, scored)| choose(buckets[bucket], &indexes[bucket], scored, is_numbered);
    parallel::map_costly(threads, scored.into_iter().enumerate(), choose).concat()
}

/// The best of the `scored` pairs first, and each def at most once.
fn choose<'a>(
    [old, new]: [&[Record<'a>]; 2],
    index: &Index,
    mut scored: Vec<(f32, u32, u32)>,
    is_numbered: bool,
) -> Vec<Pair<'a>> {
    scored.sort_unstable_by_key(|&(score, first, second)| (!score.to_bits(), first, second));

    let [mut old, mut new] = [old, new].map(|side| Vec::from_iter(side.iter().copied().map(Some)));
    let mut pairs = Vec::new();
    for (_, first, second) in scored {
        let [first, second] = [first, second].map(|index| index as usize);
        if let (Some(old_def), Some(new_def)) = (old[first], new[second]) {
            pairs.push(Pair { old: old_def, new: new_def });
            (old[first], new[second]) = (None, None);
        }
    }
    // A numbered def that sets one field has nothing in common with its edited self: order must do.
    let plain = |side: Vec<Option<Record<'a>>>, profiles: &Profiles| -> Vec<_> {
        let counted = side.into_iter().zip(&profiles.own_field_counts);
        counted.filter_map(|(def, &count)| def.filter(|_| is_numbered && count <= 1)).collect()
    };
    let mut waiting: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for def in plain(new, &index.new).into_iter().rev() {
        waiting.entry(main_class(def)).or_default().push(def);
    }
    pairs.extend(
        (plain(old, &index.old).into_iter())
            .filter_map(|old| Some(Pair { old, new: waiting.get_mut(main_class(old))?.pop()? })),
    );
    pairs
}

struct Index {
    old: Profiles,
    /// With their weights damped.
    new: Profiles,
    /// By an old trait's number: its number on the new side, and what its weight is multiplied by.
    counterparts: Vec<(Option<u32>, f32)>,
    /// The new defs that have each trait, and where each trait's start.
    holders: Vec<u32>,
    holder_starts: Vec<usize>,
    /// By new def.
    total_weights: Vec<f32>,
}

impl Index {
    /// What many defs have says little about any, so it loses weight.
    fn new(old: Profiles, mut new: Profiles) -> Index {
        let new_count = new.own_field_counts.len();
        let dampers: Vec<_> = (0..=old.own_field_counts.len().max(new_count))
            .map(|count| 1.0 / (1.0 + (count as f32).ln()))
            .collect();
        let alone = |count: &u32| dampers[*count as usize];
        let mut counterparts: Vec<_> =
            old.holder_counts.iter().map(|count| (None, alone(count))).collect();
        let mut new_dampers: Vec<_> = new.holder_counts.iter().map(alone).collect();
        for (hash, &number) in &new.numbers {
            if let Some(&old_number) = old.numbers.get(hash) {
                let damper = &mut new_dampers[number as usize];
                *damper = damper.min(counterparts[old_number as usize].1);
                counterparts[old_number as usize] = (Some(number), *damper);
            }
        }
        new.traits.iter_mut().for_each(|it| it.weight *= new_dampers[it.number as usize]);

        let ends = new.holder_counts.iter().chain(&[0]).scan(0, |end, &count| {
            *end += count as usize;
            Some(*end)
        });
        let (mut holder_starts, mut holders) = (Vec::from_iter(ends), vec![0; new.traits.len()]);
        for def in (0..new_count).rev() {
            for Trait { number, .. } in new.of_def(def) {
                holder_starts[*number as usize] -= 1;
                holders[holder_starts[*number as usize]] = def as u32;
            }
        }
        let total = |def| new.of_def(def).iter().map(|it| it.weight).sum();
        let total_weights = (0..new_count).map(total).collect();
        Index { old, new, counterparts, holders, holder_starts, total_weights }
    }

    fn holders_of(&self, number: u32) -> &[u32] {
        &self.holders[self.holder_starts[number as usize]..self.holder_starts[number as usize + 1]]
    }

    /// The pairs of one of `old_defs` and a new def that score at least `least`, with their scores.
    fn score(&self, old_defs: Range<usize>, least: f32) -> Vec<(f32, u32, u32)> {
        let (old_count, new_count) = (self.old.own_field_counts.len(), self.total_weights.len());
        let mut ballot = Ballot { votes: vec![0.0; new_count], found: Vec::new() };
        let mut old_weights = vec![0.0; self.new.holder_counts.len()];
        let (mut scored, mut shared) = (Vec::new(), Vec::new());
        for def in old_defs {
            let mut total = 0.0;
            for Trait { number, weight } in self.old.of_def(def) {
                let (counterpart, damper) = self.counterparts[*number as usize];
                total += weight * damper;
                if let Some(number) = counterpart {
                    old_weights[number as usize] = weight * damper;
                    shared.push((self.new.holder_counts[number as usize], number));
                }
            }
            shared.sort_unstable();
            let rarest_first = shared
                .iter()
                .map(|&(_, number)| (self.holders_of(number), old_weights[number as usize]));
            for other in
                ballot.candidates(rarest_first, def * new_count / old_count).into_iter().flatten()
            {
                let in_common = self.new.of_def(other as usize).iter().map(|it| {
                    let old_weight = old_weights[it.number as usize];
                    old_weight + f32::from(old_weight > 0.0) * it.weight
                });
                let score = in_common.sum::<f32>() / (total + self.total_weights[other as usize]);
                scored.extend((score >= least).then_some((score, def as u32, other)));
            }
            shared.drain(..).for_each(|(_, number)| old_weights[number as usize] = 0.0);
        }
        scored
    }
}

/// Between uses, every vote is zero and nothing is found.
struct Ballot {
    votes: Vec<f32>,
    found: Vec<u32>,
}

impl Ballot {
    /// The new defs that share the most with the first of `traits`, which are each one's holders and
    /// weight. Of very many that have a trait, those near `position` are taken.
    fn candidates<'h>(
        &mut self,
        traits: impl Iterator<Item = (&'h [u32], f32)>,
        position: usize,
    ) -> [Option<u32>; MOST_COMPARED] {
        let mut room = MOST_LOOKED_AT;
        for (mut holders, weight) in traits {
            if holders.len() > room {
                if !self.found.is_empty() {
                    break;
                }
                let middle = holders.partition_point(|&def| (def as usize) < position);
                let start = middle.saturating_sub(room / 2).min(holders.len() - room);
                holders = &holders[start..start + room];
            }
            for &def in holders {
                self.found.extend((self.votes[def as usize] == 0.0).then_some(def));
                self.votes[def as usize] += weight;
            }
            room -= holders.len();
        }
        let mut best = [None; MOST_COMPARED];
        for def in self.found.drain(..) {
            let votes = std::mem::take(&mut self.votes[def as usize]);
            let rank = Some((
                u64::from(votes.to_bits()) << 32 | u64::from(!def.abs_diff(position as u32)),
                !def,
            ));
            if rank > best[0] {
                let place = best.iter().filter(|&&other| other < rank).count();
                best.copy_within(1..place, 0);
                best[place - 1] = rank;
            }
        }
        best.map(|rank| rank.map(|(_, def)| !def))
    }
}
