//! Finds the `defm`s that made the defs. No record stands for a `defm`, so each def is retraced.

use rustc_hash::FxHashMap;

use super::scopes::{Arguments, ObjectId, Scope, UseId, Walk};
use crate::store::{StepId, StepKind, ValueId};
use crate::{Location, Record, Records};

/// One multiclass, expanded once: by a `defm`, or as the parent of a multiclass that is expanded.
#[derive(Debug)]
pub struct Expansion<'a> {
    /// Its `NAME`. `None` if that holds the number of a `defm` without a name.
    pub name: Option<String>,
    /// The name of the multiclass.
    pub multiclass: String,
    /// Where it is asked for.
    pub location: Location,
    /// Each parameter and its value, in brief.
    pub arguments: Vec<(String, String)>,
    /// In source order.
    pub defs: Vec<Record<'a>>,
}

pub(super) fn named<'a>(
    walk: &mut Walk<'_>,
    records: &'a Records,
    name: &str,
) -> Vec<Expansion<'a>> {
    let origins = &records.store.origins;
    let mut found: Vec<Expansion> = Vec::new();
    // By the steps that lead to an expansion, its position if it is wanted.
    let mut known: FxHashMap<Vec<StepId>, Option<usize>> = FxHashMap::default();
    for def in records.defs_in_source_order() {
        let steps = origins.step_ids(records.store.records[def.id].origin);
        let is_expansion = |&index: &usize| {
            matches!(
                origins.step(steps[index]).kind,
                StepKind::Defm { .. } | StepKind::Inherited { .. }
            )
        };
        for (depth, index) in (0..steps.len()).rev().filter(is_expansion).enumerate() {
            let position = *known.entry(steps[index..].to_vec()).or_insert_with(|| {
                let object = walk.object(def.id);
                let used = *walk.objects[object.0].expansions.get(depth)?;
                found.push(walk.expansion_if_named(records, object, used, name)?);
                Some(found.len() - 1)
            });
            if let Some(position) = position {
                found[position].defs.push(def);
            }
        }
    }
    found
}

impl Walk<'_> {
    fn expansion_if_named<'a>(
        &mut self,
        records: &'a Records,
        object: ObjectId,
        used: UseId,
        wanted: &str,
    ) -> Option<Expansion<'a>> {
        let Arguments::Written(written, caller) = self.uses[used.0].arguments else { return None };
        let template = self.uses[used.0].template;
        let inside = Scope::new(template, Some(object), Some(used));
        let multiclass = self.evaluator.spell(self.evaluator.name(written.name)).into_owned();
        let name = self.name_value(used, inside).and_then(|name| self.text_of(name));
        let is_defm = self.objects[object.0].layers.contains(&caller);
        if multiclass != wanted && !(is_defm && name.as_deref() == Some(wanted)) {
            return None;
        }
        let mut arguments = Vec::new();
        for (index, parameter) in self.program.parameters(template).iter().enumerate() {
            let value = self.parameter_value(used, index, inside);
            let value =
                value.map_or("…".to_owned(), |value| self.evaluator.store.describe(value));
            let name = self.evaluator.spell(self.evaluator.name(parameter.name));
            arguments.push((name.into_owned(), value));
        }
        let location = records.sources.locate(written.name.span);
        Some(Expansion { name, multiclass, location, arguments, defs: Vec::new() })
    }

    fn text_of(&self, string: ValueId) -> Option<String> {
        Some(String::from_utf8_lossy(self.evaluator.store.values.as_bytes(string)?).into_owned())
    }
}
