//! Finds the defs that were edited, among those that neither a name nor their content pairs up.
//!
//! The *score* of two defs is the share of their features' weight that they have in common.

use std::cmp::Reverse;
use std::num::NonZero;
use std::ops::Range;

use rustc_hash::FxHashMap;
use tdgen_dsl::{Record, parallel};
use tdgen_views::main_class;

use super::candidates::{CandidateSearch, SharedFeature};
use super::features::{FeatureId, FeatureSets};
use crate::side::{Both, Pair, Side, Views};

/// A wrong pair of named defs claims a rename, and one of numbered defs only reads less well.
const LEAST_SCORE_FOR_NAMED: f32 = 0.5;
const LEAST_SCORE_FOR_NUMBERED: f32 = 0.25;
/// Fewer defs than this are not worth a thread.
const DEFS_IN_BLOCK: usize = 256;

/// Some old defs and some new ones, which are compared only with one another.
type Bucket<'s, 'a> = Both<&'s [Record<'a>]>;

/// Two defs of a bucket, by their positions in it.
#[derive(Clone, Copy)]
struct Scored {
    score: f32,
    old: u32,
    new: u32,
}

/// The defs of the `buckets` are all named, or all numbered.
pub(super) fn best_pairs<'a>(
    views: &Views<'a>,
    mut buckets: Vec<Bucket<'_, 'a>>,
    mut threads: NonZero<usize>,
) -> Vec<Pair<'a>> {
    let Some(first) = buckets.first() else { return Vec::new() };
    let is_numbered = views.old.stable().is_numbered(first.old[0]);
    let least_score = if is_numbered { LEAST_SCORE_FOR_NUMBERED } else { LEAST_SCORE_FOR_NAMED };
    let size = |bucket: &Bucket| bucket.old.len() + bucket.new.len();
    // The largest first, so that the threads end together.
    buckets.sort_by_key(|bucket| Reverse(size(bucket)));
    if buckets.iter().map(size).sum::<usize>() < DEFS_IN_BLOCK {
        threads = NonZero::<usize>::MIN;
    }
    let indexes = index_each(views, &buckets, threads);
    let scored = score_each(&indexes, least_score, threads);
    let choose = |(position, scored): (usize, Vec<Scored>)| {
        let mut free = buckets[position].map(|defs| defs.iter().copied().map(Some).collect());
        let mut pairs = take_best(&mut free, scored);
        if is_numbered {
            pairs.extend(pair_in_order(&free, &indexes[position].sets));
        }
        pairs
    };
    parallel::map_costly(threads, scored.into_iter().enumerate(), choose).concat()
}

fn index_each<'a>(
    views: &Views<'a>,
    buckets: &[Bucket<'_, 'a>],
    threads: NonZero<usize>,
) -> Vec<Index> {
    let halves: Vec<_> =
        buckets.iter().flat_map(|bucket| Side::BOTH.map(|side| (side, bucket[side]))).collect();
    let read = |(side, defs): (Side, &[Record<'a>])| FeatureSets::of(&views[side], defs);
    let mut halves = parallel::map_costly(threads, halves.into_iter(), read).into_iter();
    let mut sets = Vec::new();
    while let (Some(old), Some(new)) = (halves.next(), halves.next()) {
        sets.push(Both { old, new });
    }
    parallel::map_costly(threads, sets.into_iter(), Index::new)
}

fn score_each(indexes: &[Index], least_score: f32, threads: NonZero<usize>) -> Vec<Vec<Scored>> {
    let mut blocks = Vec::new();
    for (position, index) in indexes.iter().enumerate() {
        let count = index.sets.old.def_count();
        // Each block sets up tables that are as large as the new side, so there are few.
        let size = DEFS_IN_BLOCK.max(count / 16);
        for start in (0..count).step_by(size) {
            blocks.push((position, start..count.min(start + size)));
        }
    }
    let score = |(position, old_defs): (usize, Range<usize>)| {
        (position, indexes[position].score(old_defs, least_score))
    };
    let mut scored = vec![Vec::new(); indexes.len()];
    for (position, block) in parallel::map_costly(threads, blocks.into_iter(), score) {
        scored[position].extend(block);
    }
    scored
}

/// The defs of a bucket, with `None` for each that has a partner.
type Free<'a> = Both<Vec<Option<Record<'a>>>>;

/// The best of the `scored` pairs first, and each def at most once.
fn take_best<'a>(free: &mut Free<'a>, mut scored: Vec<Scored>) -> Vec<Pair<'a>> {
    // The bits of positive floats are in the same order as their values.
    scored.sort_unstable_by_key(|pair| (Reverse(pair.score.to_bits()), pair.old, pair.new));
    let mut pairs = Vec::new();
    for Scored { old, new, .. } in scored {
        let (old_place, new_place) = (&mut free.old[old as usize], &mut free.new[new as usize]);
        if let (Some(old), Some(new)) = (*old_place, *new_place) {
            pairs.push(Pair { old, new });
            *old_place = None;
            *new_place = None;
        }
    }
    pairs
}

/// A numbered def that sets one field has nothing in common with its edited self. So those of one
/// class are paired in source order.
fn pair_in_order<'a>(free: &Free<'a>, sets: &Both<FeatureSets>) -> Vec<Pair<'a>> {
    let with_one_field = |side: Side| {
        let counted = free[side].iter().zip(&sets[side].own_field_counts);
        counted.filter(|&(_, &count)| count <= 1).filter_map(|(&def, _)| def)
    };
    let mut waiting: FxHashMap<&str, Vec<Record>> = FxHashMap::default();
    for new in with_one_field(Side::New).rev() {
        waiting.entry(main_class(new)).or_default().push(new);
    }
    let mut pairs = Vec::new();
    for old in with_one_field(Side::Old) {
        if let Some(new) = waiting.get_mut(main_class(old)).and_then(Vec::pop) {
            pairs.push(Pair { old, new });
        }
    }
    pairs
}

/// An inverted index of one bucket: it leads from a feature to the new defs that have it.
struct Index {
    /// The weights of the new side are already multiplied by their rarity.
    sets: Both<FeatureSets>,
    /// By old feature.
    old_features: Vec<OldFeature>,
    /// The new defs that have each feature, one feature after the other.
    new_defs: Vec<u32>,
    /// By new feature, where its defs start. One more marks the end.
    new_def_starts: Vec<usize>,
    /// By new def.
    total_weights: Vec<f32>,
}

#[derive(Clone, Copy)]
struct OldFeature {
    /// The same feature on the new side, if a def there has it.
    new_id: Option<FeatureId>,
    /// What many defs have says little about any, so its weight is multiplied by this.
    rarity: f32,
}

impl Index {
    fn new(sets: Both<FeatureSets>) -> Index {
        let Both { old, mut new } = sets;
        let rarities: Vec<_> = (0..=old.def_count().max(new.def_count()))
            .map(|def_count| 1.0 / (1.0 + (def_count as f32).ln()))
            .collect();
        let rarity_of = |def_count: &u32| rarities[*def_count as usize];
        let old_feature = |def_count| OldFeature { new_id: None, rarity: rarity_of(def_count) };
        let mut old_features: Vec<_> = old.def_counts.iter().map(old_feature).collect();
        let mut new_rarities: Vec<_> = new.def_counts.iter().map(rarity_of).collect();
        // A feature of both sides is as rare as on the side where it is more common.
        for (hash, &new_id) in &new.ids {
            if let Some(old_id) = old.ids.get(hash) {
                let rarity = new_rarities[new_id.index()].min(old_features[old_id.index()].rarity);
                new_rarities[new_id.index()] = rarity;
                old_features[old_id.index()] = OldFeature { new_id: Some(new_id), rarity };
            }
        }
        for feature in &mut new.features {
            feature.weight *= new_rarities[feature.id.index()];
        }

        // Each start begins as the end of its run, and moves back as the run is filled.
        let mut new_def_starts = Vec::with_capacity(new.def_counts.len() + 1);
        let mut end = 0;
        for &def_count in &new.def_counts {
            end += def_count as usize;
            new_def_starts.push(end);
        }
        new_def_starts.push(end);
        let mut new_defs = vec![0; end];
        for def in (0..new.def_count()).rev() {
            for feature in new.of_def(def) {
                let start = &mut new_def_starts[feature.id.index()];
                *start -= 1;
                new_defs[*start] = def as u32;
            }
        }
        let total_weight = |def| new.of_def(def).iter().map(|feature| feature.weight).sum();
        let total_weights = (0..new.def_count()).map(total_weight).collect();
        Index { sets: Both { old, new }, old_features, new_defs, new_def_starts, total_weights }
    }

    fn new_defs_with(&self, id: FeatureId) -> &[u32] {
        &self.new_defs[self.new_def_starts[id.index()]..self.new_def_starts[id.index() + 1]]
    }

    /// The pairs of one of `old_defs` and a new def that reach `least_score`.
    fn score(&self, old_defs: Range<usize>, least_score: f32) -> Vec<Scored> {
        let Both { old, new } = &self.sets;
        let mut search = CandidateSearch::new(new.def_count());
        // By new feature, its weight in the old def at hand.
        let mut old_weights = vec![0.0; new.def_counts.len()];
        // The features of that def that new defs have, each after the number of those.
        let mut shared: Vec<(u32, FeatureId)> = Vec::new();
        let mut scored = Vec::new();
        for old_def in old_defs {
            let mut old_total = 0.0;
            for feature in old.of_def(old_def) {
                let OldFeature { new_id, rarity } = self.old_features[feature.id.index()];
                old_total += feature.weight * rarity;
                if let Some(id) = new_id {
                    old_weights[id.index()] = feature.weight * rarity;
                    shared.push((new.def_counts[id.index()], id));
                }
            }
            shared.sort_unstable();
            let rarest_first = shared.iter().map(|&(_, id)| SharedFeature {
                new_defs: self.new_defs_with(id),
                weight: old_weights[id.index()],
            });
            let expected_position = old_def * new.def_count() / old.def_count();
            for new_def in search.find(rarest_first, expected_position) {
                let total = old_total + self.total_weights[new_def as usize];
                let score = self.weight_in_common(&old_weights, new_def as usize) / total;
                if score >= least_score {
                    scored.push(Scored { score, old: old_def as u32, new: new_def });
                }
            }
            for (_, id) in shared.drain(..) {
                old_weights[id.index()] = 0.0;
            }
        }
        scored
    }

    /// The weight, in both defs together, of the features that both have.
    fn weight_in_common(&self, old_weights: &[f32], new_def: usize) -> f32 {
        let mut sum = 0.0;
        for feature in self.sets.new.of_def(new_def) {
            let old_weight = old_weights[feature.id.index()];
            // A branch here could not be predicted.
            sum += old_weight + f32::from(old_weight > 0.0) * feature.weight;
        }
        sum
    }
}
