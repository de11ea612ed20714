//! The changes of all pairs. Thousands of pairs have the very same difference, which is kept and
//! narrowed once.

use std::num::NonZero;
use std::ops::{Index, Range};

use rustc_hash::FxHashMap;
use tdgen_dsl::parallel;
use tdgen_views::Selection;

use super::align::Aligner;
use super::change::{Change, Versions};
use super::fields::{DifferenceKey, differing_classes, differing_fields};
use super::narrow::{self, Detail};
use crate::side::{Pair, Views};

/// How many pairs or differences a thread takes at a time. Neighbours have much in common.
const BLOCK: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ChangeId(u32);

impl ChangeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
struct DifferenceId(u32);

#[derive(Clone, Copy)]
enum Difference<'a> {
    Classes(Pair<'a>),
    Field(Versions<'a>),
}

impl<'a> Difference<'a> {
    fn narrow(
        self,
        views: &Views<'a>,
        selection: &Selection,
        detail: Detail,
        aligner: &mut Aligner,
    ) -> Vec<Change<'a>> {
        let mut changes = match self {
            Difference::Classes(defs) => Vec::from_iter(narrow::classes("", defs)),
            Difference::Field(fields) => narrow::field(views, fields, detail, aligner),
        };
        // A field is left out in anonymous defs too.
        if !selection.filter().ignored_fields.is_empty() {
            changes
                .retain(|change| !change.field_names().skip(1).any(|name| selection.ignores(name)));
        }
        changes
    }
}

/// Indexing gives a change without its pieces.
pub(crate) struct Changes<'a> {
    differences: Differences<'a>,
    changes: Vec<Change<'a>>,
    /// By difference, the changes that it narrows to.
    ranges: Vec<Range<u32>>,
}

impl<'a> Changes<'a> {
    pub fn find(
        views: &Views<'a>,
        pairs: &[Pair<'a>],
        selection: &Selection,
        threads: NonZero<usize>,
    ) -> Self {
        let differences = Differences::find(views, pairs, selection, threads);
        let narrow_block = |block: &[(DifferenceKey, Difference<'a>)]| {
            let mut aligner = Aligner::default();
            let mut changes = Vec::new();
            let mut counts = Vec::with_capacity(block.len());
            for (_, difference) in block {
                let narrowed = difference.narrow(views, selection, Detail::KeysOnly, &mut aligner);
                counts.push(narrowed.len() as u32);
                changes.extend(narrowed);
            }
            (changes, counts)
        };
        let blocks =
            parallel::map_costly(threads, differences.distinct.chunks(BLOCK), narrow_block);

        let mut changes = Vec::with_capacity(blocks.iter().map(|(own, _)| own.len()).sum());
        let mut ranges = Vec::with_capacity(differences.distinct.len());
        let mut start = 0;
        for (own_changes, counts) in blocks {
            changes.extend(own_changes);
            for count in counts {
                ranges.push(start..start + count);
                start += count;
            }
        }
        Changes { differences, changes, ranges }
    }

    /// In the order of their ids.
    pub fn all(&self) -> &[Change<'a>] {
        &self.changes
    }

    /// The changes of the pair at this position among those given to [`find`](Self::find).
    pub fn of_pair(&self, position: usize) -> impl Iterator<Item = ChangeId> {
        let differences = self.differences.of_pair(position).iter();
        differences.flat_map(|id| self.ranges[id.0 as usize].clone()).map(ChangeId)
    }

    /// Narrows its difference again, this time keeping the text.
    pub fn with_pieces(
        &self,
        views: &Views<'a>,
        selection: &Selection,
        id: ChangeId,
    ) -> Change<'a> {
        let position = self.ranges.partition_point(|range| range.end <= id.0);
        let (_, difference) = self.differences.distinct[position];
        let mut changes =
            difference.narrow(views, selection, Detail::WithPieces, &mut Aligner::default());
        changes.swap_remove((id.0 - self.ranges[position].start) as usize)
    }
}

impl<'a> Index<ChangeId> for Changes<'a> {
    type Output = Change<'a>;

    fn index(&self, id: ChangeId) -> &Change<'a> {
        &self.changes[id.index()]
    }
}

#[derive(Default)]
struct Differences<'a> {
    /// In order of appearance.
    distinct: Vec<(DifferenceKey, Difference<'a>)>,
    ids: FxHashMap<DifferenceKey, DifferenceId>,
    /// Those of each pair, one pair after the other.
    of_pairs: Vec<DifferenceId>,
    pair_ends: Vec<usize>,
}

impl<'a> Differences<'a> {
    fn find(
        views: &Views<'a>,
        pairs: &[Pair<'a>],
        selection: &Selection,
        threads: NonZero<usize>,
    ) -> Self {
        let of_block = |pairs: &[Pair<'a>]| {
            let mut found = Differences::default();
            for &pair in pairs {
                found.add_pair(views, pair, selection);
            }
            found
        };
        let mut all = Differences::default();
        for block in parallel::map_costly(threads, pairs.chunks(BLOCK), of_block) {
            all.append(block);
        }
        all
    }

    fn of_pair(&self, position: usize) -> &[DifferenceId] {
        let start = if position == 0 { 0 } else { self.pair_ends[position - 1] };
        &self.of_pairs[start..self.pair_ends[position]]
    }

    fn add_pair(&mut self, views: &Views<'a>, pair: Pair<'a>, selection: &Selection) {
        if selection.fields().is_none()
            && let Some(key) = differing_classes(views, pair)
        {
            let id = self.id_of(key, Difference::Classes(pair));
            self.of_pairs.push(id);
        }
        differing_fields(views, pair, |fields, key| {
            if fields.old.or(fields.new).is_some_and(|field| selection.has_field(field)) {
                let id = self.id_of(key, Difference::Field(fields));
                self.of_pairs.push(id);
            }
        });
        self.pair_ends.push(self.of_pairs.len());
    }

    fn append(&mut self, later: Differences<'a>) {
        let new_id = |(key, difference)| self.id_of(key, difference);
        let new_ids: Vec<_> = later.distinct.into_iter().map(new_id).collect();
        self.pair_ends.extend(later.pair_ends.iter().map(|end| self.of_pairs.len() + end));
        self.of_pairs.extend(later.of_pairs.iter().map(|id| new_ids[id.0 as usize]));
    }

    fn id_of(&mut self, key: DifferenceKey, difference: Difference<'a>) -> DifferenceId {
        *self.ids.entry(key).or_insert_with(|| {
            self.distinct.push((key, difference));
            DifferenceId(self.distinct.len() as u32 - 1)
        })
    }
}
