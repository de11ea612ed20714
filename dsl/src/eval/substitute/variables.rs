//! What a variable stands for in a pass.

use super::{Binding, Pass, Progress, Source};
use crate::eval::{Evaluated, Evaluator};
use crate::store::{Memo, Signature, Symbol, ValueId};

impl Evaluator {
    /// Most variables stand for a settled value, which takes no further work.
    #[inline(never)]
    pub(super) fn substitute_variable(
        &mut self,
        variable: ValueId,
        name: Symbol,
        pass: &Pass,
    ) -> Evaluated<ValueId> {
        let (result, stays_free) = match self.look_up_settled(name, pass) {
            _ if pass.hides(name) => (variable, false),
            Some(found) => (found.unwrap_or(variable), found.is_none()),
            None => {
                return self.rebuild(variable, pass, |this, _| {
                    this.rebuild_variable(variable, name, pass)
                });
            }
        };
        let epoch = pass.mode.epoch | u32::from(stays_free);
        self.store.values.remember(variable, Memo { epoch, result });
        pass.note_free_variable(stays_free);
        Ok(result)
    }

    /// What [`look_up`](Self::look_up) would give, or `None` if that takes a substitution.
    #[inline]
    fn look_up_settled(&self, name: Symbol, pass: &Pass) -> Option<Option<ValueId>> {
        let found = match pass.source {
            Source::Bindings { start, end } => {
                let bindings = &self.bindings[start..end];
                self.position_among(bindings, name).map(|index| bindings[index].value)
            }
            Source::Fields { record, states, .. } => match self.store.slot_of(record, name) {
                None => None,
                Some(slot) => match self.field_states[states + slot] {
                    Progress::Done(found) => found,
                    Progress::UnderWay => return None,
                    Progress::NotStarted => Some(self.store.records[record].values[slot])
                        .filter(|&value| value != ValueId::UNSET),
                },
            },
        };
        if found.is_some_and(ValueId::is_open) { None } else { Some(found) }
    }

    fn rebuild_variable(
        &mut self,
        variable: ValueId,
        name: Symbol,
        pass: &Pass,
    ) -> Evaluated<ValueId> {
        let found = self.look_up(name, pass)?;
        pass.note_free_variable(
            found.is_none_or(|found| found.is_open() && self.store.values[found].has_free_variable),
        );
        Ok(found.unwrap_or(variable))
    }

    fn look_up(&mut self, name: Symbol, pass: &Pass) -> Evaluated<Option<ValueId>> {
        let top = Pass::at_top(pass.source, pass.top);
        match pass.source {
            Source::Bindings { start, end } => {
                let Some(index) = self.position_among(&self.bindings[start..end], name) else {
                    return Ok(None);
                };
                // A default argument may use the other arguments.
                let binding = &mut self.bindings[start + index];
                let value = binding.value;
                if !value.is_open() || end - start == 1 {
                    return Ok(Some(value));
                }
                if binding.epoch != top.mode.epoch {
                    (binding.epoch, binding.progress) = (top.mode.epoch, Progress::NotStarted);
                }
                self.substitute_once(value, &top, |this| &mut this.bindings[start + index].progress)
            }
            Source::Fields { record, states, .. } => {
                let Some(slot) = self.store.slot_of(record, name) else { return Ok(None) };
                let (value, progress) = (
                    self.store.records[record].values[slot],
                    &mut self.field_states[states + slot],
                );
                if *progress == Progress::NotStarted && value == ValueId::UNSET {
                    *progress = Progress::Done(None);
                }
                self.substitute_once(value, &top, |this| &mut this.field_states[states + slot])
            }
        }
    }

    /// A template's parameters are bound first and in order, so a long run need not be searched.
    #[inline]
    fn position_among(&self, bindings: &[Binding], name: Symbol) -> Option<usize> {
        let is_it = |binding: &Binding| binding.name == name;
        if bindings.len() > Signature::MOST_SEARCHED {
            let known = self.parameter_positions.get(&name).copied();
            if let Some(index) = known.filter(|&index| bindings.get(index).is_some_and(is_it)) {
                return Some(index);
            }
            self.count_steps(bindings.len());
        }
        bindings.iter().rposition(is_it)
    }

    #[inline]
    fn substitute_once(
        &mut self,
        value: ValueId,
        pass: &Pass,
        progress: impl Fn(&mut Self) -> &mut Progress,
    ) -> Evaluated<Option<ValueId>> {
        match *progress(self) {
            Progress::Done(result) => Ok(result),
            Progress::UnderWay => {
                self.cycles_met = self.cycles_met.wrapping_add(1);
                Ok(None)
            }
            Progress::NotStarted => {
                *progress(self) = Progress::UnderWay;
                let result = self.substitute(value, pass).map(Some);
                *progress(self) =
                    result.as_ref().map_or(Progress::NotStarted, |&result| Progress::Done(result));
                result
            }
        }
    }
}
