//! Decides which old def each new def is: by name, then by equal content, then by similar content.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen::dsl::{OriginKind, Record};

use super::traits::Profile;
use super::{both, similarity};
use crate::view::{View, family};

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

/// Afterwards, `old` counts a reference to a renamed def as one to its new name.
pub(super) fn pair_up<'a>(old: &mut View<'a>, new: &mut View<'a>) -> Pairing<'a> {
    let ((old_numbered, old_named), (new_numbered, new_named)) =
        both(|| compared(old), || compared(new));
    let mut named = Single { old: old_named, new: new_named };
    let mut numbered = Single { old: old_numbered, new: new_numbered };
    let mut pairing = Pairing::default();

    (pairing.same, pairing.different) =
        named.take_equal(Record::name, Record::name).into_iter().partition(|pair| {
            old.stable.record_fingerprint(pair.old) == new.stable.record_fingerprint(pair.new)
        });
    pairing.same.extend(numbered.take_same_content(old, new, true));

    let mut rounds_by_similarity = 0;
    for _ in 0..MOST_ROUNDS {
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
        old.assume_names(found.iter().map(|pair| (pair.old, pair.new.name())));
        pairing.renamed.extend(found);
    }
    pairing.renamed.extend(named.take_same_content(old, new, true));

    pairing.different.extend(numbered.take_same_content(old, new, true));
    pairing.different.extend(numbered.take_similar(old, new));
    pairing.removed = [named.old, numbered.old].concat();
    pairing.added = [named.new, numbered.new].concat();
    pairing
}

/// The numbered and the named defs. A class used as a value counts only in the defs that use it.
fn compared<'a>(view: &mut View<'a>) -> (Vec<Record<'a>>, Vec<Record<'a>>) {
    let is_class_value = |def: &Record| {
        def.is_anonymous()
            && def.origins().first().is_some_and(|it| it.kind() == OriginKind::ClassValue)
    };
    let mut defs: Vec<_> = view.records.defs().filter(|def| !is_class_value(def)).collect();
    defs.sort_unstable_by_key(|def| def.sequence());
    defs.into_iter().partition(|&def| view.stable.is_numbered(def))
}

impl<'a> Single<'a> {
    /// Pairs the defs with equal keys, in source order.
    fn take_equal<K: Eq + std::hash::Hash>(
        &mut self,
        old_key: impl Fn(Record<'a>) -> K,
        new_key: impl Fn(Record<'a>) -> K,
    ) -> Vec<Pair<'a>> {
        let pairs = self.buckets(old_key, new_key).flat_map(in_order).collect();
        self.take(pairs)
    }

    /// Where one side has more defs of some content than the other, source order is only a guess
    /// at which is which.
    fn take_same_content(&mut self, old: &View<'a>, new: &View<'a>, guess: bool) -> Vec<Pair<'a>> {
        let buckets = self.buckets(
            |def| old.stable.record_fingerprint(def),
            |def| new.stable.record_fingerprint(def),
        );
        let certain = buckets.filter(|(old, new)| guess || old.len() == new.len());
        let pairs = certain.flat_map(in_order).collect();
        self.take(pairs)
    }

    fn take_similar(&mut self, old: &mut View<'a>, new: &mut View<'a>) -> Vec<Pair<'a>> {
        let (old_families, new_families): (Vec<_>, Vec<_>) =
            self.buckets(family, family).filter(|(_, new)| !new.is_empty()).unzip();
        let profiles = |view: &mut View<'a>, families: Vec<Vec<Record<'a>>>| -> Vec<Vec<_>> {
            let of_family =
                |defs: Vec<_>| defs.into_iter().map(|def| Profile::of(view, def)).collect();
            families.into_iter().map(of_family).collect()
        };
        let (old, new) = both(|| profiles(old, old_families), || profiles(new, new_families));
        let pairs =
            old.into_iter().zip(new).flat_map(|(old, new)| similarity::best_pairs(old, new));
        self.take(pairs.collect())
    }

    fn buckets<K, A, B>(&self, old_key: A, new_key: B) -> std::vec::IntoIter<Bucket<'a>>
    where
        K: Eq + std::hash::Hash,
        A: Fn(Record<'a>) -> K,
        B: Fn(Record<'a>) -> K,
    {
        let (mut buckets, mut positions) = (Vec::<Bucket>::new(), FxHashMap::default());
        for &def in &self.old {
            let position = *positions.entry(old_key(def)).or_insert(buckets.len());
            buckets.resize_with(buckets.len().max(position + 1), Default::default);
            buckets[position].0.push(def);
        }
        for &def in self.new.iter().filter(|_| !self.old.is_empty()) {
            if let Some(&position) = positions.get(&new_key(def)) {
                buckets[position].1.push(def);
            }
        }
        buckets.into_iter()
    }

    fn take(&mut self, pairs: Vec<Pair<'a>>) -> Vec<Pair<'a>> {
        let taken: FxHashSet<_> = pairs.iter().flat_map(|pair| [pair.old, pair.new]).collect();
        self.old.retain(|def| !taken.contains(def));
        self.new.retain(|def| !taken.contains(def));
        pairs
    }
}

type Bucket<'a> = (Vec<Record<'a>>, Vec<Record<'a>>);

fn in_order((old, new): Bucket<'_>) -> impl Iterator<Item = Pair<'_>> {
    old.into_iter().zip(new).map(|(old, new)| Pair { old, new })
}
