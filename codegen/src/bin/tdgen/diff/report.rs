//! Groups the defs that a change touches. Every format is written from this.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use tdgen::dsl::{Record, Stable};

use super::changes::Change;
use super::differences::{Difference, Differences};
use super::edits::Aligner;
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
    differences: Vec<Difference<'a>>,
    /// The changes that each difference narrows to.
    change_ranges: Vec<Range<usize>>,
    /// The largest first.
    pub groups: Vec<Group<'a>>,
    pub changed_count: usize,
    /// In the new side's order.
    pub renamed: Vec<Pair<'a>>,
    /// Defs that differ only in using the new name of a renamed def.
    pub following: Vec<Pair<'a>>,
    /// By class, the largest first.
    pub removed: Vec<Vec<Record<'a>>>,
    pub added: Vec<Vec<Record<'a>>>,
    pub same_count: usize,
    /// The old side with no def renamed.
    old_as_written: OnceLock<Stable<'a>>,
}

/// Changes that exactly these defs have.
pub(super) struct Group<'a> {
    /// In the new side's order.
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
            change_ranges: Vec::new(),
            groups: Vec::new(),
            changed_count: 0,
            renamed: chosen(pairing.renamed),
            following: Vec::new(),
            removed: by_class(pairing.removed, choice),
            added: by_class(pairing.added, choice),
            same_count: chosen(pairing.same).len(),
            old_as_written: OnceLock::new(),
        };
        report.group(&chosen([pairing.different, report.renamed.clone()].concat()));
        report
    }

    pub fn threads(&self) -> std::num::NonZero<usize> {
        self.views[1].threads
    }

    pub fn differs(&self) -> bool {
        let lengths =
            [self.renamed.len(), self.following.len(), self.removed.len(), self.added.len()];
        self.changed_count > 0 || lengths != [0; 4]
    }

    pub fn is_renamed(&self, pair: Pair<'a>) -> bool {
        self.renamed.binary_search_by_key(&pair.new.sequence(), |it| it.new.sequence()).is_ok()
    }

    /// The change at `index`, with its pieces.
    pub fn change_with_pieces(&self, index: usize) -> Change<'a> {
        let difference = self.change_ranges.partition_point(|changes| changes.end <= index);
        let mut changes =
            self.differences[difference].narrow(self.views, true, &mut Aligner::default());
        changes.swap_remove(index - self.change_ranges[difference].start)
    }

    fn group(&mut self, pairs: &[Pair<'a>]) {
        let differences = Differences::find(self.views, pairs, self.choice);
        (self.changes, self.change_ranges) = differences.narrow(self.views);
        self.differences = differences.distinct.iter().map(|&(_, difference)| difference).collect();

        let mut positions = FxHashMap::default();
        let edit_of = |change: &Change| {
            let next = positions.len();
            *positions.entry(change.key).or_insert(next)
        };
        let edit_by_change: Vec<_> = self.changes.iter().map(edit_of).collect();
        // For each edit in order of appearance, the pairs that have it and their changes.
        let mut edits = vec![(Vec::<u32>::new(), Vec::new()); positions.len()];
        for ((index, &pair), own) in (0..).zip(pairs).zip(differences.by_pair()) {
            let found = own.iter().flat_map(|&it| self.change_ranges[it as usize].clone());
            for change in found.clone() {
                let (members, changes) = &mut edits[edit_by_change[change]];
                members.push(index);
                changes.push(change);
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
                let pairs = members.iter().map(|&index| pairs[index as usize]).collect();
                self.groups.push(Group { pairs, changes: Vec::new() });
                self.groups.len() - 1
            });
            self.groups[position].changes.push(changes);
        }
        self.groups.sort_by_key(|group| Reverse(group.pairs.len()));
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

fn by_class<'a>(mut defs: Vec<Record<'a>>, choice: &Choice) -> Vec<Vec<Record<'a>>> {
    defs.retain(|&def| choice.has(def));
    defs.sort_by_key(|def| def.sequence());
    let mut classes = FxHashMap::<_, Vec<_>>::default();
    defs.into_iter().for_each(|def| classes.entry(def.parents().next()).or_default().push(def));
    let mut classes: Vec<_> = classes.into_values().collect();
    classes.sort_by_cached_key(|defs| (Reverse(defs.len()), main_class(defs[0])));
    classes
}
