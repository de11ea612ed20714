//! What differs in each pair of defs. Thousands have the very same difference, which is kept and
//! narrowed once.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tdgen::dsl::Record;

use super::changes::{self, Change, Versions};
use super::edits::Aligner;
use super::pairing::Pair;
use crate::filter::Choice;
use crate::view::View;
use tdgen::dsl::parallel;

/// Of pairs or differences, for one thread at a time. Neighbours have much in common.
const BLOCK: usize = 512;

#[derive(Clone, Copy)]
pub(super) enum Difference<'a> {
    Classes([Record<'a>; 2]),
    Field(Versions<'a>),
}

impl<'a> Difference<'a> {
    pub fn narrow(
        self,
        views: [&View<'a>; 2],
        with_pieces: bool,
        aligner: &mut Aligner,
    ) -> Vec<Change<'a>> {
        match self {
            Difference::Classes(defs) => changes::of_classes("", defs),
            Difference::Field(fields) => changes::of_field(views, fields, with_pieces, aligner),
        }
    }
}

#[derive(Default)]
pub(super) struct Differences<'a> {
    /// In order of appearance, each with its key.
    pub distinct: Vec<([u64; 2], Difference<'a>)>,
    /// By key. `None` for a field that is not chosen.
    positions: FxHashMap<[u64; 2], Option<u32>>,
    /// Those of each pair, one pair after the other.
    of_pairs: Vec<u32>,
    pair_ends: Vec<usize>,
}

impl<'a> Differences<'a> {
    pub fn find(views: [&View<'a>; 2], pairs: &[Pair<'a>], choice: &Choice) -> Self {
        let of_block = |pairs: &[Pair<'a>]| {
            let mut found = Differences::default();
            pairs.iter().for_each(|pair| found.add_pair(views, [pair.old, pair.new], choice));
            found
        };
        let mut all = Differences::default();
        for block in parallel::map_costly(views[1].threads, pairs.chunks(BLOCK), of_block) {
            all.append(block);
        }
        all
    }

    /// For each pair, where its differences are in `distinct`.
    pub fn by_pair(&self) -> impl Iterator<Item = &[u32]> {
        self.pair_ends
            .iter()
            .scan(0, |start, &end| Some(&self.of_pairs[std::mem::replace(start, end)..end]))
    }

    /// All changes, without their pieces, and which of them each of `distinct` narrows to.
    pub fn narrow(&self, views: [&View<'a>; 2]) -> (Vec<Change<'a>>, Vec<Range<usize>>) {
        let of_block = |block: &[(_, Difference<'a>)]| {
            let (mut aligner, mut changes) = (Aligner::default(), Vec::new());
            let count_of = |&(_, difference): &(_, Difference<'a>)| {
                let narrowed = difference.narrow(views, false, &mut aligner);
                let count = narrowed.len();
                changes.extend(narrowed);
                count
            };
            (Vec::from_iter(block.iter().map(count_of)), changes)
        };
        let blocks = parallel::map_costly(views[1].threads, self.distinct.chunks(BLOCK), of_block);
        let counts = blocks.iter().flat_map(|(counts, _)| counts);
        let ranges =
            counts.scan(0, |end, count| Some(std::mem::replace(end, *end + count)..*end)).collect();
        let mut all = Vec::with_capacity(blocks.iter().map(|(_, changes)| changes.len()).sum());
        blocks.into_iter().for_each(|(_, changes)| all.extend(changes));
        (all, ranges)
    }

    fn add_pair(&mut self, views: [&View<'a>; 2], defs: [Record<'a>; 2], choice: &Choice) {
        if let Some(key) = changes::classes_key(views, defs).filter(|_| choice.fields.is_none()) {
            let position = self.position(key, || Some(Difference::Classes(defs)));
            self.of_pairs.extend(position);
        }
        changes::differing_fields(views, defs, |fields, key| {
            let is_chosen = || fields.iter().flatten().all(|it| choice.has_field(it.name()));
            let position = self.position(key, || {
                (choice.fields.is_none() || is_chosen()).then_some(Difference::Field(fields))
            });
            self.of_pairs.extend(position);
        });
        self.pair_ends.push(self.of_pairs.len());
    }

    fn append(&mut self, later: Differences<'a>) {
        let position = |(key, difference)| self.position(key, || Some(difference));
        let positions: Vec<_> = later.distinct.into_iter().filter_map(position).collect();
        self.pair_ends.extend(later.pair_ends.iter().map(|end| self.of_pairs.len() + end));
        self.of_pairs.extend(later.of_pairs.iter().map(|&local| positions[local as usize]));
    }

    fn position(
        &mut self,
        key: [u64; 2],
        if_new: impl FnOnce() -> Option<Difference<'a>>,
    ) -> Option<u32> {
        *self.positions.entry(key).or_insert_with(|| {
            self.distinct.push((key, if_new()?));
            Some(self.distinct.len() as u32 - 1)
        })
    }
}
