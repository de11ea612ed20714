//! Which defs are compared.
//!
//! A class used as a value is a def too, and an emitter that lists the defs of its class finds it. One
//! that a field holds is compared there. Of the others, those that an emitter would find are compared
//! like any anonymous def, and helpers that only compute a value are not compared at all.

use std::num::NonZero;

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::{Record, Records};
use tdgen_views::Selection;

use crate::order::ORDERED_CLASSES;
use crate::side::{Both, Views};

/// The classes whose every def goes into the output of one of tdgen's, LLVM's or MLIR's emitters.
const EMITTED_CLASSES: [&str; 28] = [
    "AttrOrTypeDef",
    "ComplexPattern",
    "CompressPat",
    "CondCode",
    "GenericEnum",
    "GenericTable",
    "HookBound",
    "HwMode",
    "InstAlias",
    "InstRW",
    "InstrMapping",
    "Instruction",
    "Intrinsic",
    "LegalizeRule",
    "MnemonicAlias",
    "Predicate",
    "Processor",
    "Register",
    "RegisterClass",
    "RegisterTuples",
    "SDNode",
    "SearchIndex",
    "SearchableTable",
    "SharedLegalizerTypes",
    "SubRegIndex",
    "SubtargetBound",
    "SubtargetFeature",
    "ValueType",
];

/// The defs that are compared, in source order.
pub(crate) fn compared_defs<'a>(
    views: &Views<'a>,
    selection: &Selection,
    threads: NonZero<usize>,
) -> Both<Vec<Record<'a>>> {
    let sorted = views.as_ref().map_at_once(threads, |view| Sorted::new(view.records(), selection));
    Both::from_fn(|side| {
        let fingerprint = |side, def| views[side].stable().record_fingerprint(def);
        // It has not come or gone if the other side has it too, only held by a field.
        let other = sorted[side.other()].left_out.iter();
        let other: FxHashSet<_> = other.map(|&def| fingerprint(side.other(), def)).collect();
        let mut defs = sorted[side].compared.clone();
        defs.retain(|&def| !def.is_class_value() || !other.contains(&fingerprint(side, def)));
        defs
    })
}

struct Sorted<'a> {
    compared: Vec<Record<'a>>,
    left_out: Vec<Record<'a>>,
}

/// What the class of a class value says of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// Its place among the others matters, so it is compared even if a field holds it.
    Ordered,
    Emitted,
    /// Some `def` has a class in common with it, so any emitter of that class finds it.
    LikeADef,
    Helper,
}

impl<'a> Sorted<'a> {
    fn new(records: &'a Records, selection: &Selection) -> Self {
        let all: Vec<_> = records.defs_in_source_order().collect();
        let written: Vec<_> = all.iter().copied().filter(|def| !def.is_class_value()).collect();
        if written.len() == all.len() {
            return Sorted { compared: all, left_out: Vec::new() };
        }
        let roles = Roles::new(records, &written, selection);
        let mut known = FxHashMap::default();
        let mut role_of = |def: Record<'a>| {
            let class = def.parents().next();
            class.map_or(Role::Helper, |class| {
                *known.entry(class).or_insert_with(|| roles.of(class))
            })
        };
        let is_held = records.defs_held_by(&mut written.iter().copied());
        let (compared, left_out) = all.into_iter().partition(|&def| {
            if !def.is_class_value() {
                return true;
            }
            match role_of(def) {
                Role::Ordered => true,
                Role::Emitted => !is_held[def.sequence()],
                Role::LikeADef => !is_held[def.sequence()] && !def.was_read(),
                Role::Helper => false,
            }
        });
        Sorted { compared, left_out }
    }
}

struct Roles<'r, 'a> {
    emitted: FxHashSet<&'r str>,
    with_defs: FxHashSet<Record<'a>>,
}

impl<'r, 'a: 'r> Roles<'r, 'a> {
    fn new(records: &'a Records, written: &[Record<'a>], selection: &'r Selection) -> Self {
        let mut emitted = FxHashSet::from_iter(EMITTED_CLASSES);
        emitted.extend(selection.filter().classes.iter().map(String::as_str));
        for tables in
            ["GenericTable", "GenericEnum"].map(|name| records.class(name)).into_iter().flatten()
        {
            let tables = tables.derived_defs_in_source_order().into_iter();
            emitted.extend(
                tables.filter_map(|table| table.field("FilterClass")?.value().to::<&str>()),
            );
        }
        let mut with_defs: FxHashSet<_> = written.iter().flat_map(|def| def.parents()).collect();
        let ancestors: Vec<_> = with_defs.iter().flat_map(|class| class.superclasses()).collect();
        with_defs.extend(ancestors);
        Roles { emitted, with_defs }
    }

    fn of(&self, class: Record<'a>) -> Role {
        let mut classes = class.superclasses();
        classes.push(class);
        if classes.iter().any(|class| ORDERED_CLASSES.contains(&class.name())) {
            Role::Ordered
        } else if classes.iter().any(|class| self.emitted.contains(class.name())) {
            Role::Emitted
        } else if classes.iter().any(|class| self.with_defs.contains(class)) {
            Role::LikeADef
        } else {
            Role::Helper
        }
    }
}
