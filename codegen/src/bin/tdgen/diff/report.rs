//! Groups the defs that a change touches. Every format is written from this.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;
use tdgen::dsl::{Record, Stable};

use super::both;
use super::changes::{self, Change, Versions};
use super::pairing::{Pair, Pairing};
use super::shared_line::Sources;
use super::side::Side;
use crate::filter::Choice;
use crate::view::{View, main_class};

/// Arrays of two hold the old side, then the new.
pub(super) struct Report<'r, 'a> {
    pub labels: [&'a str; 2],
    pub views: [&'r View<'a>; 2],
    pub choice: &'r Choice<'r>,
    pub sources: Sources<'a>,
    /// Without their pieces.
    pub changes: Vec<Change<'a>>,
    /// Each with the changes that it narrows to.
    differences: Vec<(Difference<'a>, Range<usize>)>,
    /// The largest first.
    pub groups: Vec<Group<'a>>,
    pub changed_count: usize,
    pub renamed: Vec<Pair<'a>>,
    /// Defs that differ only in using the new name of a renamed def.
    pub following: Vec<Pair<'a>>,
    /// By class, the largest first.
    pub removed: Vec<Vec<Record<'a>>>,
    pub added: Vec<Vec<Record<'a>>>,
    pub same_count: usize,
    /// The old side with no def renamed.
    old_as_written: OnceCell<Stable<'a>>,
}

/// Changes that exactly these defs have.
pub(super) struct Group<'a> {
    pub pairs: Vec<Pair<'a>>,
    /// For each change, where each def's own version of it is in [`Report::changes`].
    pub changes: Vec<Vec<usize>>,
}

impl<'r, 'a> Report<'r, 'a> {
    pub fn new(
        sides: [&'a Side; 2],
        views: [&'r View<'a>; 2],
        pairing: Pairing<'a>,
        choice: &'r Choice<'r>,
    ) -> Self {
        let chosen = |mut pairs: Vec<Pair<'a>>| {
            pairs.retain(|pair| choice.has(pair.old) || choice.has(pair.new));
            pairs.sort_unstable_by_key(|pair| pair.new.sequence());
            pairs
        };
        let mut report = Report {
            labels: sides.map(|side| side.label.as_str()),
            views,
            choice,
            sources: Sources::new(sides),
            changes: Vec::new(),
            differences: Vec::new(),
            groups: Vec::new(),
            changed_count: 0,
            renamed: chosen(pairing.renamed),
            following: Vec::new(),
            removed: by_class(pairing.removed, choice),
            added: by_class(pairing.added, choice),
            same_count: chosen(pairing.same).len(),
            old_as_written: OnceCell::new(),
        };
        report.group(&chosen([pairing.different, report.renamed.clone()].concat()));
        report
    }

    pub fn differs(&self) -> bool {
        let lengths =
            [self.renamed.len(), self.following.len(), self.removed.len(), self.added.len()];
        self.changed_count > 0 || lengths != [0; 4]
    }

    pub fn is_renamed(&self, pair: Pair<'a>) -> bool {
        !self.views[1].stable.is_numbered(pair.new) && pair.old.name() != pair.new.name()
    }

    /// The change at `index`, with its pieces.
    pub fn change_with_pieces(&self, index: usize) -> Change<'a> {
        let difference = self.differences.partition_point(|(_, changes)| changes.end <= index);
        let (difference, changes) = &self.differences[difference];
        difference.narrow(self.views, true).swap_remove(index - changes.start)
    }

    fn group(&mut self, pairs: &[Pair<'a>]) {
        let of_pairs = self.find_changes(pairs);
        // For each edit in order of appearance, the pairs that have it and their changes.
        let (mut edits, mut positions) =
            (Vec::<(Vec<usize>, Vec<usize>)>::new(), FxHashMap::default());
        for (index, &pair) in pairs.iter().enumerate() {
            let found = of_pairs[index].iter().flat_map(|&it| self.differences[it].1.clone());
            for change in found.clone() {
                let position = *positions.entry(self.changes[change].key).or_insert(edits.len());
                edits.resize_with(edits.len().max(position + 1), Default::default);
                edits[position].0.push(index);
                edits[position].1.push(change);
            }
            match found.count() == 0 {
                _ if self.is_renamed(pair) => {}
                false => self.changed_count += 1,
                true if self.follows_a_rename(pair) => self.following.push(pair),
                true => self.same_count += 1,
            }
        }
        let mut positions = FxHashMap::default();
        for (members, changes) in edits {
            let position = *positions.entry(members).or_insert_with_key(|members| {
                let pairs = members.iter().map(|&index| pairs[index]).collect();
                self.groups.push(Group { pairs, changes: Vec::new() });
                self.groups.len() - 1
            });
            self.groups[position].changes.push(changes);
        }
        self.groups.sort_by_key(|group| Reverse(group.pairs.len()));
    }

    /// Gives the differences of each pair. Thousands have the very same one, which is narrowed once.
    fn find_changes(&mut self, pairs: &[Pair<'a>]) -> Vec<Vec<usize>> {
        let mut differences = Vec::new();
        let mut add = |difference| {
            differences.push(difference);
            differences.len() - 1
        };
        let (mut by_parents, mut by_fields) = (FxHashMap::default(), FxHashMap::default());
        let of_pair = |pair: &Pair<'a>| {
            let (defs, mut found) = ([pair.old, pair.new], Vec::new());
            if self.choice.fields.is_none() {
                let parents: Vec<_> = pair.old.parents().chain(pair.new.parents()).collect();
                found.push(
                    *by_parents.entry(parents).or_insert_with(|| add(Difference::Classes(defs))),
                );
            }
            for (fields, key) in changes::differing_fields(self.views, defs) {
                found.extend(*by_fields.entry(key).or_insert_with(|| {
                    let is_chosen =
                        fields.iter().flatten().all(|it| self.choice.has_field(it.name()));
                    is_chosen.then(|| add(Difference::Field(fields)))
                }));
            }
            found
        };
        let of_pairs = pairs.iter().map(of_pair).collect();

        // Every other one, so that both threads have as much to do.
        let narrow = |views: [&View<'a>; 2], first| -> Vec<_> {
            differences.iter().skip(first).step_by(2).map(|it| it.narrow(views, false)).collect()
        };
        let copies = self.views.map(View::clone);
        let (even, odd) = both(move || narrow(copies.each_ref(), 0), || narrow(self.views, 1));
        let mut halves = [even.into_iter(), odd.into_iter()];
        for (index, difference) in differences.into_iter().enumerate() {
            let start = self.changes.len();
            self.changes.extend(halves[index % 2].next().into_iter().flatten());
            self.differences.push((difference, start..self.changes.len()));
        }
        of_pairs
    }

    /// Of a pair that differs but has no change to show. With `--field`, the others do not count.
    fn follows_a_rename(&self, pair: Pair<'a>) -> bool {
        let Some(names) = &self.choice.fields else { return true };
        let as_written = self.old_as_written.get_or_init(|| self.views[0].records.stable());
        names.iter().filter_map(|name| pair.old.field(name).zip(pair.new.field(name))).any(
            |(old, new)| {
                as_written.value_fingerprint(old.value())
                    != self.views[1].stable.value_fingerprint(new.value())
            },
        )
    }
}

enum Difference<'a> {
    Classes([Record<'a>; 2]),
    Field(Versions<'a>),
}

impl<'a> Difference<'a> {
    fn narrow(&self, views: [&View<'a>; 2], with_pieces: bool) -> Vec<Change<'a>> {
        match *self {
            Difference::Classes(defs) => changes::of_classes("", defs),
            Difference::Field(fields) => changes::of_field(views, fields, with_pieces),
        }
    }
}

fn by_class<'a>(mut defs: Vec<Record<'a>>, choice: &Choice) -> Vec<Vec<Record<'a>>> {
    defs.retain(|&def| choice.has(def));
    defs.sort_by_cached_key(|&def| (main_class(def), def.sequence()));
    let classes = defs.chunk_by(|&a, &b| main_class(a) == main_class(b));
    let mut classes: Vec<_> = classes.map(<[_]>::to_vec).collect();
    classes.sort_by_key(|defs| Reverse(defs.len()));
    classes
}
