//! Groups the defs that have the same edits. Every format is written from this.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::num::NonZero;

use rustc_hash::FxHashMap;
use tdgen_dsl::{Record, Stable};
use tdgen_views::{Selection, main_class};

use crate::changes::{Change, ChangeId, Changes, EditKey, Kind};
use crate::pairing::Pairing;
use crate::side::{Both, Pair, Views};

/// How many defs a [`Diff`](crate::Diff) has of each kind. Each def is in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// Those that kept their name, or have none, and whose fields or superclasses changed.
    pub changed: usize,
    /// Those that have a new name, with or without other changes.
    pub renamed: usize,
    /// Those that only the new side has.
    pub added: usize,
    /// Those that only the old side has.
    pub removed: usize,
    /// Those that differ only in using the new name of a renamed def.
    pub following: usize,
    /// Those that do not differ.
    pub same: usize,
}

/// Lists of pairs are in the new side's order.
pub(crate) struct Report<'a> {
    pub labels: Both<String>,
    pub views: Views<'a>,
    pub selection: Selection,
    pub threads: NonZero<usize>,
    pub changes: Changes<'a>,
    /// The largest first.
    pub groups: Vec<Group<'a>>,
    pub renamed: Vec<Pair<'a>>,
    /// As in [`Counts::following`].
    pub following: Vec<Pair<'a>>,
    /// The removed defs and the added ones, each by class, the largest class first.
    pub unpaired: Both<Vec<Vec<Record<'a>>>>,
    changed_count: usize,
    same_count: usize,
}

/// The edits that exactly these pairs have.
pub(crate) struct Group<'a> {
    pub pairs: Vec<Pair<'a>>,
    pub edits: Vec<Edit>,
}

/// One edit of a group.
pub(crate) struct Edit {
    /// The change that it makes in each pair.
    pub changes: Vec<ChangeId>,
}

impl Edit {
    /// The change that is shown for all: that of the first pair.
    pub fn example(&self) -> ChangeId {
        self.changes[0]
    }
}

impl<'a> Report<'a> {
    pub fn new(
        labels: Both<String>,
        views: Views<'a>,
        pairing: Pairing<'a>,
        selection: Selection,
        threads: NonZero<usize>,
    ) -> Self {
        let is_selected = |pair: &Pair| selection.has(pair.old) || selection.has(pair.new);
        let selected = |mut pairs: Vec<Pair<'a>>| {
            pairs.retain(is_selected);
            pairs.sort_unstable_by_key(|pair| pair.new.sequence());
            pairs
        };
        let renamed = selected(pairing.renamed);
        let pairs = selected([pairing.different, renamed.clone()].concat());
        let changes = Changes::find(&views, &pairs, &selection, threads);
        let unpaired = Both { old: pairing.removed, new: pairing.added };
        let mut report = Report {
            groups: group_by_edits(&pairs, &changes),
            unpaired: unpaired.map(|defs| group_by_class(defs, &selection)),
            same_count: pairing.same.into_iter().filter(is_selected).count(),
            changed_count: 0,
            following: Vec::new(),
            labels,
            views,
            selection,
            threads,
            changes,
            renamed,
        };
        report.count(&pairs);
        report
    }

    /// Tells which of `pairs` have changed, which follow a rename, and which differ only in fields
    /// that are not selected.
    fn count(&mut self, pairs: &[Pair<'a>]) {
        let old_as_written = OnceCell::new();
        for (position, &pair) in pairs.iter().enumerate() {
            if self.is_renamed(pair) {
                continue;
            }
            if self.changes.of_pair(position).next().is_some() {
                self.changed_count += 1;
            } else if self.follows_a_rename(pair, &old_as_written) {
                self.following.push(pair);
            } else {
                self.same_count += 1;
            }
        }
    }

    /// Of a pair that differs but has no change to show. `old_as_written` is for the old side's
    /// fingerprints with no def renamed.
    fn follows_a_rename(&self, pair: Pair<'a>, old_as_written: &OnceCell<Stable<'a>>) -> bool {
        let Some(names) = self.selection.fields() else { return true };
        let old_stable = old_as_written.get_or_init(|| self.views.old.records().stable());
        names.iter().any(|name| match (pair.old.field(name), pair.new.field(name)) {
            (Some(old), Some(new)) => {
                old_stable.value_fingerprint(old.value())
                    != self.views.new.stable().value_fingerprint(new.value())
            }
            _ => false,
        })
    }

    pub fn counts(&self) -> Counts {
        let totals = self.unpaired.as_ref().map(|classes| classes.iter().map(Vec::len).sum());
        Counts {
            changed: self.changed_count,
            renamed: self.renamed.len(),
            added: totals.new,
            removed: totals.old,
            following: self.following.len(),
            same: self.same_count,
        }
    }

    pub fn differs(&self) -> bool {
        let Counts { changed, renamed, added, removed, following, same: _ } = self.counts();
        changed + renamed + added + removed + following > 0
    }

    /// Whether there are more groups than anyone would read one by one.
    pub fn is_long(&self) -> bool {
        self.groups.len() + self.unpaired.old.len() + self.unpaired.new.len() > 300
    }

    pub fn is_renamed(&self, pair: Pair<'a>) -> bool {
        let sequence = |pair: &Pair| pair.new.sequence();
        self.renamed.binary_search_by_key(&sequence(&pair), sequence).is_ok()
    }

    /// The position of the edit that a group is most about: the first to a value, if there is one.
    pub fn main_edit(&self, group: &Group) -> usize {
        let kinds = || group.edits.iter().map(|edit| self.changes[edit.example()].kind);
        let of_a_value = kinds().position(|kind| kind == Kind::Value);
        of_a_value.or_else(|| kinds().position(|kind| kind != Kind::Classes)).unwrap_or(0)
    }

    /// The example of each of the first `most` edits of a group, with its pieces.
    pub fn examples(&self, group: &Group, most: usize) -> Vec<Change<'a>> {
        let edits = group.edits.iter().take(most);
        edits.map(|edit| self.changes.with_pieces(&self.views, edit.example())).collect()
    }
}

/// Where one edit was made.
#[derive(Clone, Default)]
struct Occurrences {
    /// By their positions.
    pairs: Vec<u32>,
    changes: Vec<ChangeId>,
}

fn group_by_edits<'a>(pairs: &[Pair<'a>], changes: &Changes<'a>) -> Vec<Group<'a>> {
    // Edits are numbered in order of appearance.
    let mut numbers: FxHashMap<EditKey, usize> = FxHashMap::default();
    let mut edit_of_change = Vec::with_capacity(changes.all().len());
    for change in changes.all() {
        let next = numbers.len();
        edit_of_change.push(*numbers.entry(change.edit).or_insert(next));
    }
    let mut edits = vec![Occurrences::default(); numbers.len()];
    for position in 0..pairs.len() {
        for change in changes.of_pair(position) {
            let edit = &mut edits[edit_of_change[change.index()]];
            edit.pairs.push(position as u32);
            edit.changes.push(change);
        }
    }

    let mut groups = Vec::new();
    let mut group_of_pairs = FxHashMap::default();
    for edit in edits {
        let group = *group_of_pairs.entry(edit.pairs).or_insert_with_key(|positions| {
            let pairs = positions.iter().map(|&position| pairs[position as usize]).collect();
            groups.push(Group { pairs, edits: Vec::new() });
            groups.len() - 1
        });
        groups[group].edits.push(Edit { changes: edit.changes });
    }
    groups.sort_by_key(|group| Reverse(group.pairs.len()));
    groups
}

fn group_by_class<'a>(mut defs: Vec<Record<'a>>, selection: &Selection) -> Vec<Vec<Record<'a>>> {
    defs.retain(|&def| selection.has(def));
    defs.sort_by_key(|def| def.sequence());
    let mut classes: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for def in defs {
        classes.entry(def.parents().next()).or_default().push(def);
    }
    let mut classes: Vec<_> = classes.into_values().collect();
    classes.sort_by_cached_key(|defs| (Reverse(defs.len()), main_class(defs[0])));
    classes
}
