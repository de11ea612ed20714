//! What a variable stands for in a pass.

use super::{Pass, Progress, Source};
use crate::eval::{Evaluated, Evaluator};
use crate::store::{Signature, Symbol, ValueId};

/// What a variable stands for, as far as that takes no substitution.
pub(super) enum Settled {
    Value(ValueId),
    /// An enclosing operator binds it.
    Hidden,
    /// It has no value in this pass.
    Free,
    NotYet,
}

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
            Settled::Value(value) => (value, false),
            Settled::Hidden => (variable, false),
            Settled::Free => (variable, true),
            Settled::NotYet => return self.rebuild_variable(variable, name, pass),
        };
        Ok(self.remember(variable, result, stays_free, pass))
    }

    #[inline(always)]
    pub(super) fn look_up_settled(&self, name: Symbol, pass: &Pass) -> Settled {
        if pass.hides(name) {
            return Settled::Hidden;
        }
        let value = match pass.source {
            Source::Bindings { start, end } => match self.binding_of(name, start, end) {
                Some(index) => self.bindings.as_slice()[index].value,
                None => return Settled::Free,
            },
            Source::Fields { record, states, .. } => {
                let data = &self.store.records[record];
                let Some(slot) = self.store.layouts[data.layout].slot(name) else {
                    return Settled::Free;
                };
                match (self.field_states.as_slice()[states + slot], data.values.as_slice()[slot]) {
                    (Progress::NotStarted, ValueId::UNSET) | (Progress::Done(None), _) => {
                        return Settled::Free;
                    }
                    (Progress::NotStarted, value) | (Progress::Done(Some(value)), _) => value,
                    (Progress::UnderWay, _) => return Settled::NotYet,
                }
            }
        };
        if value.is_open() { Settled::NotYet } else { Settled::Value(value) }
    }

    #[inline(never)]
    fn rebuild_variable(
        &mut self,
        variable: ValueId,
        name: Symbol,
        pass: &Pass,
    ) -> Evaluated<ValueId> {
        self.rebuild(variable, pass, |this, _| {
            let found = this.look_up(name, pass)?;
            let is_free =
                |found: ValueId| found.is_open() && this.store.values[found].has_free_variable();
            pass.note_free_variable(found.is_none_or(is_free));
            Ok(found.unwrap_or(variable))
        })
    }

    fn look_up(&mut self, name: Symbol, pass: &Pass) -> Evaluated<Option<ValueId>> {
        let top = pass.at_top();
        match pass.source {
            Source::Bindings { start, end } => {
                let Some(index) = self.binding_of(name, start, end) else {
                    return Ok(None);
                };
                // A default argument may use the other arguments.
                let binding = &mut self.bindings[index];
                let value = binding.value;
                if !value.is_open() || end - start == 1 {
                    return Ok(Some(value));
                }
                if binding.epoch != top.mode.epoch {
                    (binding.epoch, binding.progress) = (top.mode.epoch, Progress::NotStarted);
                }
                self.substitute_once(value, &top, |this| &mut this.bindings[index].progress)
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

    /// The index of the last binding of `name` from `start` up to `end`.
    #[inline(always)]
    fn binding_of(&self, name: Symbol, start: usize, end: usize) -> Option<usize> {
        if end - start > Signature::MOST_SEARCHED
            && let Some(index) = self.binding_of_parameter(name, start, end)
        {
            return Some(index);
        }
        let mut rest = &self.bindings.as_slice()[start..end];
        while let [earlier @ .., last] = rest {
            if last.name.value().index() == name.value().index() {
                return Some(start + earlier.len());
            }
            rest = earlier;
        }
        None
    }

    /// A template's parameters are bound first and in order, so a long run need not be searched.
    #[inline(never)]
    fn binding_of_parameter(&self, name: Symbol, start: usize, end: usize) -> Option<usize> {
        let known = self.parameter_positions.get(&name).map(|position| start + position);
        let found = known.filter(|&index| index < end && self.bindings[index].name == name);
        if found.is_none() {
            self.count_steps(end - start);
        }
        found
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
