//! Finds the flips among rewrites, from their records alone.

use rustc_hash::FxHashMap;
use tdgen_dsl::{Dag, List, Record, Records, Value};

use super::overlap::{can_overlap, root_operation};
use crate::side::{Both, Pair};

/// The classes of the rewrites whose order can decide an outcome.
pub(crate) const ORDERED_CLASSES: [&str; 2] = ["Pattern", "Combine"];

/// Rewrites that compete with one another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Family {
    /// `Pattern`s and the patterns of instructions. Only the pattern compiler knows their ranks and
    /// types, so what is found here is a superset.
    Selection,
    Combines,
    /// `mlir-tblgen` adds these in the order of their names, which for anonymous ones is that of
    /// their numbers.
    MlirRewrites,
}

/// Two rivals that have changed places.
#[derive(Clone, Copy)]
pub(crate) struct Flip<'a> {
    /// The one that wins on each side.
    pub winners: Both<Pair<'a>>,
}

/// What a rewrite matches, and what it gives. The second is missing for an instruction's own pattern.
pub(crate) fn trees_of(def: Record<'_>) -> Option<(Value<'_>, Option<Value<'_>>)> {
    let value = |name| Some(def.field(name)?.value());
    for (source, result) in [
        ("PatternToMatch", "ResultInstrs"),
        ("sourcePattern", "resultPatterns"),
        ("Source", "Steps"),
    ] {
        if let Some(source) = value(source) {
            return Some((source, value(result)));
        }
    }
    Some((value("Pattern")?.to::<List>()?.get(0)?, None))
}

impl Family {
    pub const ALL: [Family; 3] = [Family::Selection, Family::Combines, Family::MlirRewrites];

    /// In the order in which they are tried.
    fn members(self, records: &Records) -> Vec<Record<'_>> {
        let of = |class| {
            records.class(class).map(Record::derived_defs_in_source_order).unwrap_or_default()
        };
        let is_mlir =
            records.class("Pattern").is_some_and(|it| it.field("sourcePattern").is_some());
        let mut defs = match self {
            Family::Selection if !is_mlir => [of("Pattern"), of("Instruction")].concat(),
            Family::MlirRewrites if is_mlir => {
                return records.class("Pattern").map(Record::derived_defs).unwrap_or_default();
            }
            Family::Combines => of("Combine"),
            _ => Vec::new(),
        };
        defs.retain(|&def| trees_of(def).is_some());
        defs.sort_unstable_by_key(|def| def.sequence());
        defs
    }

    /// Whether any two of its members have changed places. The variants of commutative selection
    /// patterns are tried in the order of the patterns' names, so that counts too.
    pub fn is_reordered<'a>(
        self,
        records: Both<&'a Records>,
        old_version: OldVersion<'_, 'a>,
    ) -> bool {
        let is_reordered = |members: Both<Vec<Record<'a>>>| {
            !in_new_order(&members, old_version).iter().map(|it| it.old_place).is_sorted()
        };
        let by_name = |records: &'a Records| {
            records.class("Pattern").map(Record::derived_defs).unwrap_or_default()
        };
        let members = records.map(|records| self.members(records));
        !members.new.is_empty()
            && (is_reordered(members)
                || (self == Family::Selection && is_reordered(records.map(by_name))))
    }

    fn are_rivals(self, first: Record<'_>, second: Record<'_>) -> bool {
        let (Some(a), Some(b)) = (trees_of(first), trees_of(second)) else { return false };
        let gives_the_same = a == b && a.1.is_some();
        let can_both_apply = match self {
            Family::Selection => true,
            Family::Combines => have_a_scope_in_common(first, second),
            Family::MlirRewrites => benefit(first) == benefit(second),
        };
        can_both_apply && !gives_the_same && can_overlap(a.0, b.0)
    }
}

/// Gives the old def that a new one is.
pub(crate) type OldVersion<'f, 'a> = &'f dyn Fn(Record<'a>) -> Option<Record<'a>>;

#[derive(Clone, Copy)]
struct Member<'a> {
    pair: Pair<'a>,
    old_place: usize,
}

/// The members that both sides have.
fn in_new_order<'a>(
    members: &Both<Vec<Record<'a>>>,
    old_version: OldVersion<'_, 'a>,
) -> Vec<Member<'a>> {
    let old_places: FxHashMap<_, _> = members.old.iter().copied().zip(0..).collect();
    let member = |&new: &Record<'a>| {
        let old = old_version(new)?;
        Some(Member { pair: Pair { old, new }, old_place: *old_places.get(&old)? })
    };
    members.new.iter().filter_map(member).collect()
}

/// In the order of their new winners.
pub(crate) fn flips<'a>(
    family: Family,
    records: Both<&'a Records>,
    old_version: OldVersion<'_, 'a>,
) -> Vec<Flip<'a>> {
    let members = in_new_order(&records.map(|records| family.members(records)), old_version);
    // By their root, those that come later on the new side. The latest on the old side is first.
    let mut later: FxHashMap<Option<&str>, Vec<Member>> = FxHashMap::default();
    let mut flips = Vec::new();
    for &member in members.iter().rev() {
        let root = trees_of(member.pair.new).and_then(|(source, _)| root_operation(source));
        let candidates: Vec<&Vec<Member>> = match root {
            Some(_) => [root, None].iter().filter_map(|root| later.get(root)).collect(),
            None => later.values().collect(),
        };
        let is_overtaken = |other: &&Member| other.old_place < member.old_place;
        let overtaken =
            candidates.into_iter().flat_map(|all| all.iter().rev().take_while(is_overtaken));
        let mut rivals: Vec<_> =
            overtaken.filter(|it| family.are_rivals(member.pair.new, it.pair.new)).collect();
        rivals.sort_unstable_by_key(|rival| std::cmp::Reverse(rival.old_place));
        let winners = rivals.into_iter().map(|rival| Both { old: rival.pair, new: member.pair });
        flips.extend(winners.map(|winners| Flip { winners }));

        let own = later.entry(root).or_default();
        own.insert(own.partition_point(|other| other.old_place > member.old_place), member);
    }
    flips.reverse();
    flips
}

/// Whether two combines can run on one type, for one subtarget and in one phase.
fn have_a_scope_in_common(first: Record<'_>, second: Record<'_>) -> bool {
    fn list<'a>(def: Record<'a>, name: &str) -> Vec<Record<'a>> {
        def.get(name).unwrap_or_default()
    }
    let meet = |a: &[Record], b: &[Record]| a.iter().any(|def| b.contains(def));
    let types = [first, second].map(|def| list(def, "Types"));
    let excludes = |a, b| meet(&list(a, "Predicates"), &list(b, "Unless"));
    let both_run = |phase| [first, second].iter().all(|def| def.get(phase).unwrap_or(true));
    (types.iter().any(Vec::is_empty) || meet(&types[0], &types[1]))
        && !excludes(first, second)
        && !excludes(second, first)
        && (both_run("BeforeLegalizing") || both_run("AfterLegalizing"))
}

/// MLIR tries the pattern with the higher one first: the operations that it matches, and what it adds.
fn benefit(def: Record<'_>) -> i64 {
    /// A tree that shares its parts can have more nodes than could ever be counted.
    const MOST_NODES: usize = 10_000;
    let added = def.get::<Dag>("benefitDelta").ok().and_then(|dag| dag.arg(0)?.value().to::<i64>());
    let mut pending = Vec::from_iter(def.get::<Dag>("sourcePattern"));
    let mut operations = 0_i64;
    for _ in 0..MOST_NODES {
        let Some(node) = pending.pop() else { break };
        let operator = node.operator().to::<Record>();
        operations += i64::from(operator.is_some_and(|def| def.is_subclass_of("Op")));
        pending.extend(node.args().filter_map(|arg| arg.value().to::<Dag>()));
    }
    operations.saturating_add(added.unwrap_or(0))
}
