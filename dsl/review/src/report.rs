//! Groups the defs that have the same edits. Every format is written from this.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::num::NonZero;

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::{Record, Records, Stable};
use tdgen_views::{Selection, defs_in, main_class};

use crate::changes::{Change, ChangeId, Changes, EditKey, Kind, differing_fields};
use crate::order::{self, Family, Flip};
use crate::pairing::Pairing;
use crate::side::{Both, Pair, Views};

/// Tells which selection patterns have flipped, from the old records, the new ones, the old version
/// of each new def, and the most threads to use. It gives the old and the new winner of each flip, as
/// defs of the new side, or `None` if it cannot tell.
pub type Judge = for<'a> fn(
    &'a Records,
    &'a Records,
    &dyn Fn(Record<'a>) -> Option<Record<'a>>,
    NonZero<usize>,
) -> Option<Vec<[Record<'a>; 2]>>;

/// How the order of defs is treated.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OrderOptions {
    pub moves_differ: bool,
    pub judge: Option<Judge>,
    pub judges_long_reports: bool,
}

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
    pub moved: Vec<Pair<'a>>,
    pub flips: Vec<Flip<'a>>,
    /// Selection patterns have moved, but the report is too long to be worth compiling them for.
    pub has_unjudged_moves: bool,
    moves_differ: bool,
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
        order: OrderOptions,
        threads: NonZero<usize>,
    ) -> Self {
        let is_selected = |pair: &Pair| selection.has(pair.old) || selection.has(pair.new);
        let in_order = |mut pairs: Vec<Pair<'a>>| {
            pairs.sort_by_key(|pair| pair.new.sequence());
            pairs
        };
        let selected =
            |pairs: &[Pair<'a>]| -> Vec<_> { pairs.iter().copied().filter(is_selected).collect() };
        let (different, mut renamed) = (selected(&pairing.different), selected(&pairing.renamed));
        if renamed.len() < pairing.renamed.len() {
            let users = [&different[..], &renamed].concat();
            let behind = changed_behind_a_new_name(&views, &selection, &users, &pairing.renamed);
            renamed.extend(behind.into_iter().filter(|pair| !is_selected(pair)));
        }
        let renamed = in_order(renamed);
        let pairs = in_order([different, renamed.clone()].concat());
        let changes = Changes::find(&views, &pairs, &selection, threads);
        let all = in_order([&pairing.same[..], &pairing.different, &pairing.renamed].concat());
        let unpaired = Both { old: pairing.removed, new: pairing.added };
        let mut report = Report {
            groups: group_by_edits(&pairs, &changes),
            unpaired: unpaired.map(|defs| group_by_class(defs, &selection)),
            same_count: pairing.same.into_iter().filter(is_selected).count(),
            moved: order::moved(&selected(&all)),
            changed_count: 0,
            following: Vec::new(),
            flips: Vec::new(),
            has_unjudged_moves: false,
            moves_differ: order.moves_differ,
            labels,
            views,
            selection,
            threads,
            changes,
            renamed,
        };
        report.count(&pairs);
        report.find_flips(&all, order);
        report
    }

    /// `all` has every pair, in the new side's order.
    fn find_flips(&mut self, all: &[Pair<'a>], order: OrderOptions) {
        let records = self.views.as_ref().map(|view| view.records());
        let pair_of = |new: Record<'a>| {
            let found = all.binary_search_by_key(&new.sequence(), |pair| pair.new.sequence());
            found.ok().map(|index| all[index])
        };
        let old_version = |new| pair_of(new).map(|pair| pair.old);
        for family in Family::ALL {
            if !family.is_reordered(records, &old_version) {
                continue;
            }
            let is_wanted = !self.is_long() || order.moves_differ || order.judges_long_reports;
            if family == Family::Selection && !is_wanted {
                self.has_unjudged_moves = true;
                continue;
            }
            let judge = order.judge.filter(|_| family == Family::Selection);
            let flip = |[old, new]: [Record<'a>; 2]| {
                Some(Flip { winners: Both { old: pair_of(old)?, new: pair_of(new)? } })
            };
            match judge
                .and_then(|judge| judge(records.old, records.new, &old_version, self.threads))
            {
                Some(judged) => self.flips.extend(judged.into_iter().filter_map(flip)),
                None => self.flips.extend(order::flips(family, records, &old_version)),
            }
        }
        let is_selected = |pair: Pair| self.selection.has(pair.old) || self.selection.has(pair.new);
        self.flips.retain(|flip| is_selected(flip.winners.old) || is_selected(flip.winners.new));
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
        if self.selection.fields().is_none() && self.selection.filter().ignored_fields.is_empty() {
            return true;
        }
        let as_written = old_as_written.get_or_init(|| self.views.old.records().stable());
        let mut values =
            pair.old.fields().filter(|&it| self.selection.has_field(it)).map(|it| it.value());
        values.any(|it| {
            as_written.value_fingerprint(it) != self.views.old.stable().value_fingerprint(it)
        })
    }

    /// What differs in a pair, and is not shown because of the filters on fields.
    pub fn hidden_differences(&self, pair: Pair<'a>) -> Vec<&'a str> {
        let mut names = Vec::new();
        if self.selection.is_everything() {
            return names;
        }
        let classes =
            Both::from_fn(|side| self.views[side].stable().classes_fingerprint(pair[side]));
        if self.selection.fields().is_some() && classes.differ() {
            names.push("classes");
        }
        differing_fields(&self.views, pair, |fields, _| {
            let field = fields.old.or(fields.new).filter(|&field| !self.selection.has_field(field));
            names.extend(field.map(|field| field.name()));
        });
        names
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
        changed + renamed + added + removed + following + self.flips.len() > 0
            || (self.moves_differ && !self.moved.is_empty())
    }

    pub fn moves_differ(&self) -> bool {
        self.moves_differ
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
        edits
            .map(|edit| self.changes.with_pieces(&self.views, &self.selection, edit.example()))
            .collect()
    }
}

/// Those of `renamed` that have changed too, and that `users` refer to. Otherwise a filter would show
/// such a user as only following a rename.
fn changed_behind_a_new_name<'a>(
    views: &Views<'a>,
    selection: &Selection,
    users: &[Pair<'a>],
    renamed: &[Pair<'a>],
) -> Vec<Pair<'a>> {
    let old_defs: FxHashSet<_> = renamed.iter().map(|pair| pair.old).collect();
    let fields = users.iter().flat_map(|pair| pair.old.fields());
    let values = fields.filter(|&field| selection.has_field(field)).map(|field| field.value());
    let enters = |def| old_defs.contains(&def) || views.old.stable().is_numbered(def);
    let used = FxHashSet::from_iter(defs_in(values, enters));
    let has_changed = |pair: &Pair<'a>| {
        Both::from_fn(|side| views[side].stable().record_fingerprint(pair[side])).differ()
    };
    renamed.iter().copied().filter(|pair| used.contains(&pair.old) && has_changed(pair)).collect()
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
