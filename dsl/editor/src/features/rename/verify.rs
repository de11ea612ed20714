//! Compares a root before and after a rename. Both runs take the same steps, so their mentions and their
//! defs pair up in order.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::session::NameKind;
use tdgen_dsl::{Diagnostic, Record, Records, Severity, Value, ValueKind};
use tdgen_views::text::shortened;

use super::Refusal;
use crate::Host;
use crate::expansion::Expansion;
use crate::features::subject::Subject;

pub struct Renamed<'r> {
    /// With its new name.
    pub subject: Option<(&'r Subject, &'r str)>,
    pub defs: &'r BTreeMap<&'r str, String>,
}

impl Renamed<'_> {
    fn is(&self, kind: NameKind, old: &str, new: &str) -> bool {
        self.subject.is_some_and(|(subject, name)| {
            subject.kind == kind && subject.name == old && name == new
        })
    }
}

pub fn differ_in_names_alone(
    before: &Expansion,
    after: &Expansion,
    renamed: &Renamed<'_>,
) -> Result<(), Refusal> {
    if let Some(error) = after.errors().next() {
        return Err(format!("That would be an error: {}", error.to_short_string()));
    }
    check_meanings(before, after)?;
    let (old, new) = (
        before.session.records().defs_in_source_order(),
        after.session.records().defs_in_source_order(),
    );
    if old.len() != new.len() {
        return Err(format!("That would make {} defs in place of {}.", new.len(), old.len()));
    }
    let [old_records, new_records] =
        [before, after].map(|it| in_order_of_making(it.session.records()));
    if let Some((merged, _)) =
        old_records.iter().zip(new_records).find(|(a, b)| a.fields().len() != b.fields().len())
    {
        return Err(format!("That would change which fields `{}` has.", merged.name()));
    }
    let mut comparison = Comparison { renamed, seen: FxHashSet::default() };
    old.zip(new).try_for_each(|(old, new)| comparison.defs(old, new))
}

fn in_order_of_making(records: &Records) -> Vec<Record<'_>> {
    let mut all: Vec<_> = records.classes().chain(records.defs_in_source_order()).collect();
    all.sort_by_key(|record| record.sequence());
    all
}

/// An emitter can find a field or a def by a name in a string, as a table does its columns.
pub fn emitters_accept(
    host: &dyn Host,
    before: &Expansion,
    after: &Expansion,
) -> Result<(), Refusal> {
    let errors = |expansion: &Expansion| {
        let mut diagnostics = host.check(expansion.session.records(), &expansion.root.top);
        diagnostics.retain(|diagnostic| diagnostic.severity() == Severity::Error);
        diagnostics
    };
    let line = |error: &Diagnostic| error.location().map(|at| (at.path().to_owned(), at.line()));
    let new = errors(after);
    let old: Vec<_> =
        if new.is_empty() { Vec::new() } else { errors(before).iter().map(line).collect() };
    match new.iter().find(|error| !old.contains(&line(error))) {
        Some(error) => Err(format!("That would be an error: {}", error.to_short_string())),
        None => Ok(()),
    }
}

/// Finds a name that the new one hides, or is hidden by, even in a class that nothing uses.
fn check_meanings(before: &Expansion, after: &Expansion) -> Result<(), Refusal> {
    let (mut forward, mut backward) = (FxHashMap::default(), FxHashMap::default());
    for (old, new) in before.session.mentions().zip(after.session.mentions()) {
        let is_paired = old.kind() == NameKind::Text
            || (*forward.entry(old.meaning()).or_insert(new.meaning()) == new.meaning()
                && *backward.entry(new.meaning()).or_insert(old.meaning()) == old.meaning());
        if old.kind() != new.kind() || !is_paired {
            let place = before.span(old.place(), 0).label();
            return Err(format!("At {place}, `{}` would then mean something else.", new.name()));
        }
    }
    Ok(())
}

struct Comparison<'r, 'a> {
    renamed: &'r Renamed<'r>,
    /// Values share their parts, so each pair is looked at once.
    seen: FxHashSet<(Value<'a>, Value<'a>)>,
}

impl<'a> Comparison<'_, 'a> {
    fn defs(&mut self, old: Record<'a>, new: Record<'a>) -> Result<(), Refusal> {
        let expected = self.renamed.defs.get(old.name()).map_or(old.name(), String::as_str);
        if new.name() != expected {
            return Err(format!(
                "That would also change the def `{}`, into `{}`.",
                old.name(),
                new.name()
            ));
        }
        for (field, new_field) in old.fields().zip(new.fields()) {
            let is_renamed = field.name() != new_field.name();
            if is_renamed && has_operand(old, field.name()) {
                let (def, name) = (old.name(), field.name());
                return Err(format!(
                    "In `{def}`, the field `{name}` goes with the operand `${name}` by its name."
                ));
            }
            let has_its_name =
                !is_renamed || self.renamed.is(NameKind::Field, field.name(), new_field.name());
            if !has_its_name || !self.values(field.value(), new_field.value()) {
                let (from, to) = (shortened(field.value(), 80), shortened(new_field.value(), 80));
                return Err(format!(
                    "That would also change `{}.{}`, from {from} to {to}.",
                    old.name(),
                    field.name()
                ));
            }
        }
        Ok(())
    }

    fn values(&mut self, old: Value<'a>, new: Value<'a>) -> bool {
        let mut pending = vec![(old, new)];
        while let Some((old, new)) = pending.pop() {
            let is_same = match (old.kind(), new.kind()) {
                (ValueKind::Unset, ValueKind::Unset) => true,
                (ValueKind::Bit(old), ValueKind::Bit(new)) => old == new,
                (ValueKind::Int(old), ValueKind::Int(new)) => old == new,
                (ValueKind::String(old), ValueKind::String(new)) => old == new,
                (ValueKind::Code(old), ValueKind::Code(new)) => old == new,
                (ValueKind::Def(old), ValueKind::Def(new)) => old.sequence() == new.sequence(),
                _ if !self.seen.insert((old, new)) => true,
                (ValueKind::List(old), ValueKind::List(new)) => {
                    pending.extend(old.iter().zip(new.iter()));
                    old.len() == new.len()
                }
                (ValueKind::Dag(old), ValueKind::Dag(new)) => {
                    pending.push((old.operator(), new.operator()));
                    pending.extend(
                        old.args().zip(new.args()).map(|(old, new)| (old.value(), new.value())),
                    );
                    old.args().map(|it| it.name()).eq(new.args().map(|it| it.name()))
                }
                _ => self.texts(old, new),
            };
            if !is_same {
                return false;
            }
        }
        true
    }

    /// Bits and unresolved values can name fields.
    fn texts(&self, old: Value<'_>, new: Value<'_>) -> bool {
        const LONGEST: usize = 1 << 20;
        let (old, new) = (shortened(old, LONGEST), shortened(new, LONGEST));
        let is_separator = |it: char| !it.is_ascii_alphanumeric() && it != '_';
        let is_same =
            |(old, new): (&str, &str)| old == new || self.renamed.is(NameKind::Field, old, new);
        old.matches(is_separator).eq(new.matches(is_separator))
            && old.split(is_separator).zip(new.split(is_separator)).all(is_same)
    }
}

fn has_operand(def: Record<'_>, name: &str) -> bool {
    let (mut pending, mut seen) =
        (Vec::from_iter(def.fields().map(|it| it.value())), FxHashSet::default());
    while let Some(value) = pending.pop() {
        if let ValueKind::Dag(dag) = value.kind()
            && seen.insert(value)
        {
            if dag.args().any(|argument| argument.name() == Some(name)) {
                return true;
            }
            pending.extend(dag.args().map(|argument| argument.value()));
        }
    }
    false
}
