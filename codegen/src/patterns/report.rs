//! Turns flaws into errors and warnings, so that one mistake is reported once, where it is written.

use std::collections::HashSet;

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::{ClassExpression, Diagnostic, Error, Record, Severity, Value, ValueKind};

use super::family::Form;
use super::flaw::{Flaw, WRITTEN_IN, abridged};
use crate::blame::mentions;

/// More than a reader would look at.
const MOST_ERRORS: usize = 20;

/// Each with the instruction or the `Pattern` that has it.
pub(super) type Flaws<'a> = Vec<(Record<'a>, Flaw)>;

pub(super) fn warnings(mut flaws: Flaws<'_>) -> Vec<Diagnostic> {
    flaws.sort_by_key(|(def, _)| def.sequence());
    let warnings = flaws.into_iter().map(|(def, flaw)| flaw.in_def(def, Severity::Warning));
    once_for_each_place(warnings).flat_map(|warning| warning.diagnostics().to_vec()).collect()
}

/// Fails if there is any flaw. `forms` has those of the patterns that have none.
pub(super) fn errors<'a>(mut flaws: Flaws<'a>, forms: &[Form<'a>]) -> Result<(), Error> {
    flaws.sort_by_key(|(def, _)| def.sequence());
    let failed: FxHashSet<_> = flaws.iter().map(|&(def, _)| def).collect();
    let mut heirs_of = FxHashMap::default();
    let errors = flaws.into_iter().map(|(def, flaw)| {
        let Some(suspect) = Suspect::find(def, &flaw) else {
            return flaw.in_def(def, Severity::Error);
        };
        let class = suspect.written.class();
        let heirs = heirs_of.entry(class).or_insert_with(|| Heirs::of(class, &failed, forms));
        // What some def makes good use of is no mistake. With one heir, that tells too little.
        if !heirs.has_sound_one && (suspect.is_evident || heirs.failed_count > 1) {
            flaw.in_class(suspect.written, def)
        } else {
            flaw.in_def(def, Severity::Error)
        }
    });
    once_for_each_place(errors).take(MOST_ERRORS).reduce(Error::and).map_or(Ok(()), Err)
}

/// A mistake in a multiclass or a loop is made many times, and is reported for the first.
fn once_for_each_place(errors: impl Iterator<Item = Error>) -> impl Iterator<Item = Error> {
    let mut seen = HashSet::new();
    errors.filter(move |error| {
        seen.insert(error.diagnostics().first().and_then(Diagnostic::location).cloned())
    })
}

/// A part of a pattern that a class wrote, and that may hold the mistake.
struct Suspect<'a> {
    written: ClassExpression<'a>,
    /// Whether it has the very text at fault, or the def has added nothing to the pattern.
    is_evident: bool,
}

impl<'a> Suspect<'a> {
    fn find(def: Record<'a>, flaw: &Flaw) -> Option<Self> {
        let Flaw::InPattern { culprit, .. } = flaw else { return None };
        let written = written_by_classes(def);
        let has_culprit = |it: &&ClassExpression| {
            culprit.as_ref().is_some_and(|culprit| mentions(it.value(), culprit))
        };
        if let Some(&written) = written.iter().find(has_culprit) {
            return Some(Suspect { written, is_evident: true });
        }
        let is_inherited_whole = |(name, _): &(&str, &str)| {
            def.field(name).is_none_or(|field| {
                let mut values = written.iter().map(|it| it.value());
                values
                    .any(|value| value == field.value() || Some(value) == only_item(field.value()))
            })
        };
        let is_evident = WRITTEN_IN.iter().all(is_inherited_whole);
        Some(Suspect { written: *written.first()?, is_evident })
    }
}

/// The dags in the pattern of `def` that its classes wrote, and did not just pass on.
fn written_by_classes(def: Record<'_>) -> Vec<ClassExpression<'_>> {
    let fields = WRITTEN_IN.iter().filter_map(|(name, _)| def.field(name));
    let has_dag = |written: &ClassExpression| match written.value().kind() {
        ValueKind::Dag(_) => true,
        ValueKind::List(list) => list.iter().any(|item| matches!(item.kind(), ValueKind::Dag(_))),
        // As in `!if(condition, [(set GPR:$d, ...)], [])`.
        ValueKind::Unresolved => abridged(written.value()).contains(":$"),
        _ => false,
    };
    fields.flat_map(|field| field.class_expressions()).filter(has_dag).collect()
}

fn only_item(value: Value<'_>) -> Option<Value<'_>> {
    value.to::<tdgen_dsl::List>().filter(|list| list.len() == 1)?.get(0)
}

/// The defs that take a part of their pattern from one class.
struct Heirs {
    failed_count: usize,
    has_sound_one: bool,
}

impl Heirs {
    fn of<'a>(class: Record<'a>, failed: &FxHashSet<Record<'a>>, forms: &[Form<'a>]) -> Self {
        let is_heir = |def: &Record<'a>| {
            def.inherits_from(class)
                && written_by_classes(*def).iter().any(|it| it.class() == class)
        };
        let mut compiled = forms.iter().map(|form| form.family.def);
        Heirs {
            failed_count: failed.iter().copied().filter(is_heir).count(),
            has_sound_one: compiled.any(|def| !failed.contains(&def) && is_heir(&def)),
        }
    }
}
