//! Decides which old def each new def is: by name, then by equal content, then by similar content.

use std::num::NonZero;

use tdgen::dsl::Record;

use super::similarity;
use crate::view::{View, family};
use tdgen::dsl::parallel;

/// Each round finds the renamed defs that refer to those of the round before.
const MOST_ROUNDS: usize = 8;
/// Comparing by similarity costs far more, and its later rounds find little.
const ROUNDS_BY_SIMILARITY: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub old: Record<'a>,
    pub new: Record<'a>,
}

#[derive(Default)]
pub(super) struct Pairing<'a> {
    pub same: Vec<Pair<'a>>,
    /// Those that differ, if only in the name of a def that they refer to.
    pub different: Vec<Pair<'a>>,
    pub renamed: Vec<Pair<'a>>,
    pub removed: Vec<Record<'a>>,
    pub added: Vec<Record<'a>>,
}

/// The defs that have no partner yet, in source order.
struct Single<'a> {
    old: Vec<Record<'a>>,
    new: Vec<Record<'a>>,
}

/// Keys in order, and the def of each.
type Keyed<'a, K> = (Vec<K>, Vec<Record<'a>>);

/// Afterwards, `old` counts a reference to a renamed def as one to its new name.
///
/// A class used as a value counts only in the defs that use it.
pub(super) fn pair_up<'a>(old: &mut View<'a>, new: &View<'a>) -> Pairing<'a> {
    let threads = new.threads;
    let compared = |view: &View<'a>| {
        view.stable.written_defs().into_iter().partition(|&def| view.stable.is_numbered(def))
    };
    let ((old_numbered, old_named), (new_numbered, new_named)) =
        parallel::join(threads, || compared(old), || compared(new));
    let mut named = Single { old: old_named, new: new_named };
    let mut numbered = Single { old: old_numbered, new: new_numbered };
    let mut pairing = Pairing::default();

    for (pair, is_same) in named.take_same_name(threads, old, new) {
        if is_same { &mut pairing.same } else { &mut pairing.different }.push(pair);
    }
    pairing.same.extend(numbered.take_same_content(old, new, true));

    let mut rounds_by_similarity = 0;
    for round in 1..=MOST_ROUNDS {
        let mut found = named.take_same_content(old, new, false);
        if found.is_empty() && rounds_by_similarity < ROUNDS_BY_SIMILARITY {
            rounds_by_similarity += 1;
            found = named.take_similar(old, new);
        }
        if found.is_empty() {
            found = named.take_same_content(old, new, true);
        }
        if found.is_empty() {
            break;
        }
        old.stable.assume_names(found.iter().map(|pair| (pair.old, pair.new.name())));
        pairing.renamed.extend(found);
        if round == MOST_ROUNDS {
            pairing.renamed.extend(named.take_same_content(old, new, true));
        }
    }

    pairing.different.extend(numbered.take_same_content(old, new, true));
    pairing.different.extend(numbered.take_similar(old, new));
    pairing.removed = [named.old, numbered.old].concat();
    pairing.added = [named.new, numbered.new].concat();
    pairing
}

impl<'a> Single<'a> {
    /// Each pair, and whether its content is the same too.
    fn take_same_name(
        &mut self,
        threads: NonZero<usize>,
        old: &View<'a>,
        new: &View<'a>,
    ) -> Vec<(Pair<'a>, bool)> {
        let found = parallel::map(threads, &self.old, |&def| {
            let namesake = new.records.def(def.name()).filter(|&it| !new.stable.is_numbered(it))?;
            let is_same =
                old.stable.record_fingerprint(def) == new.stable.record_fingerprint(namesake);
            Some((Pair { old: def, new: namesake }, is_same))
        });
        let found: Vec<_> = found.into_iter().flatten().collect();
        self.take(found.iter().map(|&(pair, _)| pair).collect());
        found
    }

    /// Where one side has more defs of some content than the other, source order is only a guess
    /// at which is which.
    fn take_same_content(&mut self, old: &View<'a>, new: &View<'a>, guess: bool) -> Vec<Pair<'a>> {
        let sides = self.sorted_by([old, new], |view, def| view.stable.record_fingerprint(def));
        let buckets = buckets(&sides).filter(|[old, new]| guess || old.len() == new.len());
        let pairs = buckets.flat_map(|[old, new]| old.iter().zip(new));
        self.take(pairs.map(|(&old, &new)| Pair { old, new }).collect())
    }

    fn take_similar(&mut self, old: &View<'a>, new: &View<'a>) -> Vec<Pair<'a>> {
        let sides = self.sorted_by([old, new], |_, def| family(def));
        self.take(similarity::best_pairs([old, new], buckets(&sides).collect()))
    }

    /// Both are empty if either is.
    fn sorted_by<K: Ord + Copy + Send>(
        &self,
        views: [&View<'a>; 2],
        key: impl Fn(&View<'a>, Record<'a>) -> K + Sync,
    ) -> [Keyed<'a, K>; 2] {
        if self.old.is_empty() || self.new.is_empty() {
            return Default::default();
        }
        let sorted = |view: &View<'a>, defs: &[Record<'a>]| {
            let mut keyed: Vec<_> = defs.iter().map(|&def| (key(view, def), def)).collect();
            keyed.sort_by_key(|&(key, _)| key);
            keyed.into_iter().unzip()
        };
        parallel::join(
            views[1].threads,
            || sorted(views[0], &self.old),
            || sorted(views[1], &self.new),
        )
        .into()
    }

    fn take(&mut self, pairs: Vec<Pair<'a>>) -> Vec<Pair<'a>> {
        remove(&mut self.old, pairs.iter().map(|pair| pair.old));
        remove(&mut self.new, pairs.iter().map(|pair| pair.new));
        pairs
    }
}

/// The old and the new defs of each key that both sides have.
fn buckets<'s, 'a, K: Ord>(
    [(old_keys, old), (new_keys, new)]: &'s [Keyed<'a, K>; 2],
) -> impl Iterator<Item = [&'s [Record<'a>]; 2]> {
    let mut end = 0;
    new_keys.chunk_by(K::eq).filter_map(move |run| {
        let first = old_keys.partition_point(|key| *key < run[0]);
        let count = old_keys[first..].iter().take_while(|key| **key == run[0]).count();
        end += run.len();
        (count > 0).then(|| [&old[first..first + count], &new[end - run.len()..end]])
    })
}

/// `taken` are among `defs`, which are in source order.
fn remove<'a>(defs: &mut Vec<Record<'a>>, taken: impl Iterator<Item = Record<'a>>) {
    let mut is_taken = vec![false; defs.last().map_or(0, |last| last.sequence() + 1)];
    taken.for_each(|def| is_taken[def.sequence()] = true);
    defs.retain(|def| !is_taken[def.sequence()]);
}
