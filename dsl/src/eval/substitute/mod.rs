//! Puts values in the place of variables, and folds whatever that makes computable.
//!
//! Most of a run is spent here. A pass skips each value whose [`Mask`] rules out a change, and
//! visits a shared value only once: its node keeps the result under the pass's *epoch*.

mod bits;
mod open_bits;
mod rebuild;
mod recall;
mod variables;

use std::cell::Cell;

pub(super) use recall::Recall;

use super::places::Part;
use super::{Evaluated, Evaluator, Owner};
use crate::store::{Kind, Mask, Memo, Node, RecordId, Symbol, ValueId};

/// How far the value of a variable has itself been substituted. That is done on first use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    NotStarted,
    UnderWay,
    /// `None` for a field that is `?`, which leaves its variable as it is.
    Done(Option<ValueId>),
}

pub(super) struct Binding {
    name: Symbol,
    mask: Mask,
    pub value: ValueId,
    progress: Progress,
    /// The pass that `progress` is true of.
    epoch: u32,
}

/// Where variables get their values.
#[derive(Clone, Copy)]
pub(super) enum Source {
    /// A range of the stack of bindings. Of two with one name, the later counts.
    Bindings { start: usize, end: usize },
    /// The record's own fields, whose progress starts at `states` in the stack of field states.
    Fields { record: RecordId, states: usize, renamed: Option<(ValueId, ValueId)> },
}

#[derive(Clone, Copy)]
struct Mode {
    mask: Mask,
    epoch: u32,
    /// No later pass will come, so a name that no def has is an error.
    is_last: bool,
    /// A bit keeps referring to the field it comes from, instead of becoming `?`.
    keeps_bit_references: bool,
}

/// The variables of an enclosing operator such as `!foreach`, which a pass must leave alone.
struct Hidden<'a> {
    names: [ValueId; 2],
    outer: Option<&'a Hidden<'a>>,
}

pub(super) struct Pass<'a> {
    source: Source,
    /// The mode at the top, in which the values of variables are substituted.
    top: Mode,
    mode: Mode,
    hidden: Option<&'a Hidden<'a>>,
    /// Whether a variable that stays was met, even if it was then folded away. A class used as a
    /// value waits while its arguments meet one.
    met_free_variable: Cell<bool>,
    /// The count of answers that may change, when the pass began.
    answers_before: u32,
}

impl Pass<'_> {
    fn at_top(&self) -> Pass<'static> {
        let Pass { source, top, answers_before, .. } = *self;
        let met_free_variable = Cell::new(false);
        Pass { source, top, mode: top, hidden: None, met_free_variable, answers_before }
    }

    fn with_mode(&self, mode: Mode) -> Pass<'_> {
        Pass { mode, met_free_variable: Cell::new(false), ..*self }
    }

    #[inline(always)]
    fn note_free_variable(&self, met: bool) {
        self.met_free_variable.set(self.met_free_variable.get() | met);
    }

    #[inline(always)]
    fn hides(&self, name: Symbol) -> bool {
        let mut next = self.hidden;
        while let Some(Hidden { names: [first, second], outer }) = next {
            if *first == name.value() || *second == name.value() {
                return true;
            }
            next = *outer;
        }
        false
    }
}

impl Evaluator {
    pub(super) fn bind(&mut self, name: Symbol, mask: Mask, value: ValueId) {
        self.bindings.push(Binding { name, mask, value, progress: Progress::NotStarted, epoch: 0 });
    }

    pub(super) fn bind_loop_variable(&mut self, name: Symbol, value: ValueId) {
        self.bind(name, self.store.values.mask_of_loop(name), value);
    }

    pub(super) fn bind_variable(&mut self, variable: ValueId, value: ValueId) {
        if let Node { kind: Kind::Variable(name), mask, .. } = self.store.values[variable] {
            self.bind(name, mask, value);
        }
    }

    /// Runs `work`, which gets the start of the bindings that it will make, and then drops those.
    pub(super) fn with_bindings<T>(&mut self, work: impl FnOnce(&mut Self, usize) -> T) -> T {
        let start = self.bindings.len();
        let result = work(self, start);
        self.bindings.truncate(start);
        result
    }

    fn new_pass(&self, source: Source, mode: Mode) -> Pass<'static> {
        let (met_free_variable, answers_before) = (Cell::new(false), self.answers_that_may_change);
        Pass { source, top: mode, mode, hidden: None, met_free_variable, answers_before }
    }

    /// A pass that applies the bindings from `start` on.
    pub(super) fn pass_over_bindings(&mut self, start: usize, is_last: bool) -> Pass<'static> {
        let always = if is_last { Mask::ALWAYS | Mask::AT_FINISH } else { Mask::ALWAYS };
        let mask = self.bindings[start..].iter().fold(always, |mask, binding| mask | binding.mask);
        let mode = Mode { mask, epoch: self.next_epoch(), is_last, keeps_bit_references: false };
        self.new_pass(Source::Bindings { start, end: self.bindings.len() }, mode)
    }

    /// Substitutes the fields of `record` into one another. `renamed` replaces an anonymous name.
    pub(super) fn substitute_own_fields(
        &mut self,
        record: RecordId,
        renamed: Option<(ValueId, ValueId)>,
    ) -> Evaluated<()> {
        let states = self.field_states.len();
        self.field_states
            .resize(states + self.store.records[record].values.len(), Progress::NotStarted);
        let mode = Mode {
            mask: Mask::ALL,
            epoch: self.next_epoch(),
            is_last: true,
            keeps_bit_references: true,
        };
        let pass = self.new_pass(Source::Fields { record, states, renamed }, mode);
        let result = self.with_owner(Owner::Finishing(record), |this| {
            this.substitute_record_parts(record, None, &pass)
        });
        self.field_states.truncate(states);
        result
    }

    /// `parent` is the class whose arguments `pass` applies, if it does.
    pub(super) fn substitute_record(
        &mut self,
        record: RecordId,
        parent: Option<RecordId>,
        pass: &Pass,
    ) -> Evaluated<()> {
        self.with_owner(Owner::Unfinished, |this| {
            this.substitute_record_parts(record, parent, pass)
        })
    }

    /// Works in place: a class used as a value may read the fields that are already done.
    fn substitute_record_parts(
        &mut self,
        record: RecordId,
        parent: Option<RecordId>,
        pass: &Pass,
    ) -> Evaluated<()> {
        self.store.records[record].name = self.substitute(self.store.records[record].name, pass)?;
        self.count_steps(self.store.records[record].values.len());
        let mut start = 0;
        while let Some(slot) =
            self.store.values.next_within(pass.mode.mask, &self.store.records[record].values, start)
        {
            let old = self.store.records[record].values[slot];
            let new = self
                .substitute_open(old, pass)
                .map_err(|problem| self.placed_in(problem, record, parent, Part::Field { slot }))?;
            if new != old {
                let (field, site) =
                    (self.store.fields_of(record)[slot], self.store.values[old].site());
                let stored = self.as_field_value(new, field.ty, site);
                self.store.records[record].values[slot] = stored.ok_or_else(|| {
                    self.misfit(field, new, self.store.field_span(record, field.name))
                })?;
            }
            start = slot + 1;
        }
        for index in 0..self.store.records[record].checks.all().len() {
            let check = self.store.records[record].checks.all()[index];
            self.store.records[record].checks.to_mut()[index] =
                self.substitute_check(check, pass).map_err(|problem| {
                    self.placed_in(problem, record, parent, Part::Check(check.span))
                })?;
        }
        Ok(())
    }

    pub(super) fn substitute_check(
        &mut self,
        mut check: crate::store::Check,
        pass: &Pass,
    ) -> Evaluated<crate::store::Check> {
        if let Some(condition) = check.condition {
            check.condition = Some(self.substitute(condition, pass)?);
        }
        check.message = self.substitute(check.message, pass)?;
        Ok(check)
    }

    /// Even, since a memo keeps `met_free_variable` in the low bit.
    fn next_epoch(&mut self) -> u32 {
        if self.epoch >= u32::MAX - 2 {
            self.store.values.forget_memos();
            self.epoch = 0;
        }
        self.epoch += 2;
        self.epoch
    }

    #[inline(always)]
    pub(super) fn substitute(&mut self, value: ValueId, pass: &Pass) -> Evaluated<ValueId> {
        if value.is_open() { self.substitute_open(value, pass) } else { Ok(value) }
    }

    #[inline(always)]
    fn substitute_open(&mut self, value: ValueId, pass: &Pass) -> Evaluated<ValueId> {
        let node = &self.store.values[value];
        if !node.mask.overlaps(pass.mode.mask) {
            pass.note_free_variable(node.has_free_variable());
            return Ok(value);
        }
        if node.memo.epoch & !1 == pass.mode.epoch {
            pass.note_free_variable(node.memo.epoch & 1 == 1);
            return Ok(node.memo.result);
        }
        self.substitute_anew(value, pass)
    }

    /// Keeps `result` for the rest of the pass, and gives it back.
    #[inline(always)]
    fn remember(
        &mut self,
        value: ValueId,
        result: ValueId,
        met_free_variable: bool,
        pass: &Pass,
    ) -> ValueId {
        let epoch = pass.mode.epoch | met_free_variable as u32;
        self.store.values.remember(value, Memo { epoch, result });
        pass.note_free_variable(met_free_variable);
        result
    }

    #[inline(never)]
    fn substitute_anew(&mut self, value: ValueId, pass: &Pass) -> Evaluated<ValueId> {
        if let Kind::Variable(name) = self.store.values[value].kind {
            self.substitute_variable(value, name, pass)
        } else if self.store.values.count_substitution(value) {
            self.recall_or_rebuild(value, pass)
        } else {
            self.rebuild_by_kind(value, pass)
        }
    }
}
