//! Decides which old def each new def is: by name, then by equal content, then by similar content.
//!
//! A def is *numbered* if its name holds an anonymous number, which says nothing about it, and
//! otherwise *named*.

mod candidates;
mod features;
mod similarity;

use std::num::NonZero;

use tdgen_dsl::{Record, parallel};

use crate::side::{Both, Pair, Side, Views, root_class};

/// Each round finds the renamed defs that refer to those of the round before.
const MOST_ROUNDS: usize = 8;
/// Comparing by similarity costs far more, and its later rounds find little.
const ROUNDS_BY_SIMILARITY: usize = 2;

#[derive(Default)]
pub(crate) struct Pairing<'a> {
    pub same: Vec<Pair<'a>>,
    /// Those that differ, if only in the name of a def that they refer to.
    pub different: Vec<Pair<'a>>,
    pub renamed: Vec<Pair<'a>>,
    pub removed: Vec<Record<'a>>,
    pub added: Vec<Record<'a>>,
}

/// `defs` are in source order. Afterwards, the old view counts a reference to a renamed def as one to
/// its new name.
pub(crate) fn pair_up<'a>(
    views: &mut Views<'a>,
    defs: Both<Vec<Record<'a>>>,
    threads: NonZero<usize>,
) -> Pairing<'a> {
    let Both { old: (old_numbered, old_named), new: (new_numbered, new_named) } =
        Both::from_fn(|side| {
            defs[side].iter().partition(|&&def| views[side].stable().is_numbered(def))
        });
    let mut named = Unpaired { defs: Both { old: old_named, new: new_named }, threads };
    let mut numbered = Unpaired { defs: Both { old: old_numbered, new: new_numbered }, threads };

    let mut pairing = Pairing::default();
    for Namesakes { pair, is_same } in named.take_same_name(views) {
        if is_same {
            pairing.same.push(pair);
        } else {
            pairing.different.push(pair);
        }
    }
    pairing.same.extend(numbered.take_same_content(views, Ambiguous::PairInOrder));
    pairing.renamed = take_renamed(&mut named, views);
    // These are equal only now that the renames are known.
    pairing.different.extend(numbered.take_same_content(views, Ambiguous::PairInOrder));
    pairing.different.extend(numbered.take_similar(views));
    pairing.removed = [named.defs.old, numbered.defs.old].concat();
    pairing.added = [named.defs.new, numbered.defs.new].concat();
    pairing
}

/// Each round takes the surest kind of match that finds anything.
fn take_renamed<'a>(named: &mut Unpaired<'a>, views: &mut Views<'a>) -> Vec<Pair<'a>> {
    let mut renamed = Vec::new();
    let mut rounds_by_similarity = 0;
    for _ in 0..MOST_ROUNDS {
        let mut found = named.take_same_content(views, Ambiguous::Leave);
        if found.is_empty() && rounds_by_similarity < ROUNDS_BY_SIMILARITY {
            rounds_by_similarity += 1;
            found = named.take_similar(views);
        }
        if found.is_empty() {
            found = named.take_same_content(views, Ambiguous::PairInOrder);
        }
        if found.is_empty() {
            return renamed;
        }
        views.old.assume_names(found.iter().map(|pair| (pair.old, pair.new.name())));
        renamed.extend(found);
    }
    renamed.extend(named.take_same_content(views, Ambiguous::PairInOrder));
    renamed
}

/// The defs that have no partner yet, in source order.
struct Unpaired<'a> {
    defs: Both<Vec<Record<'a>>>,
    threads: NonZero<usize>,
}

struct Namesakes<'a> {
    pair: Pair<'a>,
    /// Whether their content is the same too.
    is_same: bool,
}

/// What to do where one side has more defs of some content than the other, so that source order is
/// only a guess at which is which.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ambiguous {
    Leave,
    PairInOrder,
}

/// Defs in the order of their keys, and the key of each.
struct Sorted<'a, K> {
    keys: Vec<K>,
    defs: Vec<Record<'a>>,
}

impl<'a> Unpaired<'a> {
    fn take_same_name(&mut self, views: &Views<'a>) -> Vec<Namesakes<'a>> {
        let found = parallel::map(self.threads, &self.defs.old, |&old| {
            let new = views.new.records().def(old.name())?;
            if views.new.stable().is_numbered(new) {
                return None;
            }
            let pair = Pair { old, new };
            let content = Both::from_fn(|side| views[side].stable().record_fingerprint(pair[side]));
            Some(Namesakes { pair, is_same: !content.differ() })
        });
        let found: Vec<_> = found.into_iter().flatten().collect();
        self.take(found.iter().map(|namesakes| namesakes.pair).collect());
        found
    }

    fn take_same_content(&mut self, views: &Views<'a>, ambiguous: Ambiguous) -> Vec<Pair<'a>> {
        if self.has_an_empty_side() {
            return Vec::new();
        }
        let sorted = self.sorted_by(|side, def| views[side].stable().record_fingerprint(def));
        let mut pairs = Vec::new();
        for Both { old, new } in buckets(&sorted) {
            if old.len() == new.len() || ambiguous == Ambiguous::PairInOrder {
                pairs.extend(old.iter().zip(new).map(|(&old, &new)| Pair { old, new }));
            }
        }
        self.take(pairs)
    }

    fn take_similar(&mut self, views: &Views<'a>) -> Vec<Pair<'a>> {
        if self.has_an_empty_side() {
            return Vec::new();
        }
        let sorted = self.sorted_by(|_, def| root_class(def));
        self.take(similarity::best_pairs(views, buckets(&sorted), self.threads))
    }

    fn has_an_empty_side(&self) -> bool {
        self.defs.old.is_empty() || self.defs.new.is_empty()
    }

    fn sorted_by<K: Ord + Copy + Send>(
        &self,
        key: impl Fn(Side, Record<'a>) -> K + Sync,
    ) -> Both<Sorted<'a, K>> {
        Both::from_fn(|side| side).map_at_once(self.threads, |side| {
            let mut keyed: Vec<_> =
                self.defs[side].iter().map(|&def| (key(side, def), def)).collect();
            keyed.sort_by_key(|&(key, _)| key);
            let (keys, defs) = keyed.into_iter().unzip();
            Sorted { keys, defs }
        })
    }

    fn take(&mut self, pairs: Vec<Pair<'a>>) -> Vec<Pair<'a>> {
        remove(&mut self.defs.old, pairs.iter().map(|pair| pair.old));
        remove(&mut self.defs.new, pairs.iter().map(|pair| pair.new));
        pairs
    }
}

/// The old and the new defs of each key that both sides have.
fn buckets<'s, 'a, K: Ord>(sorted: &'s Both<Sorted<'a, K>>) -> Vec<Both<&'s [Record<'a>]>> {
    let Both { old, new } = sorted;
    let mut buckets = Vec::new();
    let mut new_start = 0;
    for run in new.keys.chunk_by(K::eq) {
        let old_start = old.keys.partition_point(|key| *key < run[0]);
        let old_count = old.keys[old_start..].iter().take_while(|key| **key == run[0]).count();
        if old_count > 0 {
            buckets.push(Both {
                old: &old.defs[old_start..old_start + old_count],
                new: &new.defs[new_start..new_start + run.len()],
            });
        }
        new_start += run.len();
    }
    buckets
}

/// `taken` are among `defs`, which are in source order.
fn remove<'a>(defs: &mut Vec<Record<'a>>, taken: impl Iterator<Item = Record<'a>>) {
    let mut is_taken = vec![false; defs.last().map_or(0, |last| last.sequence() + 1)];
    for def in taken {
        is_taken[def.sequence()] = true;
    }
    defs.retain(|def| !is_taken[def.sequence()]);
}
