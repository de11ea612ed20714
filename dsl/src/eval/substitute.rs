//! Puts values in the place of variables, and folds whatever that makes computable.
//!
//! Most of a run is spent here. A pass skips each value whose [`Mask`] rules out a change, and
//! visits a shared value only once: its node keeps the result under the pass's *epoch*.

use std::cell::Cell;

use super::budget::cost;
use super::{Evaluated, Evaluator, Owner};
use crate::diagnostic::{Problem, Reach};
use crate::source::Span;
use crate::store::{Kind, Mask, Memo, Node, RecordId, Signature, Symbol, TypeId, ValueId};
use crate::syntax::Operator;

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
}

impl Pass<'_> {
    fn at_top(source: Source, mode: Mode) -> Pass<'static> {
        Pass { source, top: mode, mode, hidden: None, met_free_variable: Cell::new(false) }
    }

    fn with_mode(&self, mode: Mode) -> Pass<'_> {
        Pass { mode, met_free_variable: Cell::new(false), ..*self }
    }

    #[inline]
    fn note_free_variable(&self, met: bool) {
        self.met_free_variable.set(self.met_free_variable.get() | met);
    }

    fn hides(&self, name: Symbol) -> bool {
        std::iter::successors(self.hidden, |hidden| hidden.outer)
            .any(|hidden| hidden.names.contains(&name.value()))
    }
}

impl Evaluator {
    pub(super) fn bind(&mut self, name: Symbol, mask: Mask, value: ValueId) {
        self.bindings.push(Binding { name, mask, value, progress: Progress::NotStarted, epoch: 0 });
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

    /// A pass that applies the bindings from `start` on.
    pub(super) fn pass_over_bindings(&mut self, start: usize, is_last: bool) -> Pass<'static> {
        let always = if is_last { Mask::ALWAYS | Mask::AT_FINISH } else { Mask::ALWAYS };
        let mask = self.bindings[start..].iter().fold(always, |mask, binding| mask | binding.mask);
        let mode = Mode { mask, epoch: self.next_epoch(), is_last, keeps_bit_references: false };
        Pass::at_top(Source::Bindings { start, end: self.bindings.len() }, mode)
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
        let pass = Pass::at_top(Source::Fields { record, states, renamed }, mode);
        let result = self.with_owner(Owner::Finishing(record), |this| {
            this.substitute_record_parts(record, &pass)
        });
        self.field_states.truncate(states);
        result
    }

    pub(super) fn substitute_record(&mut self, record: RecordId, pass: &Pass) -> Evaluated<()> {
        self.with_owner(Owner::Unfinished, |this| this.substitute_record_parts(record, pass))
    }

    /// Works in place: a class used as a value may read the fields that are already done.
    fn substitute_record_parts(&mut self, record: RecordId, pass: &Pass) -> Evaluated<()> {
        self.store.records[record].name = self.substitute(self.store.records[record].name, pass)?;
        self.count_steps(self.store.records[record].values.len());
        let mut slot = 0;
        while let Some(skipped) =
            self.store.records[record].values[slot..].iter().position(|value| value.is_open())
        {
            slot += skipped;
            let old = self.store.records[record].values[slot];
            let new = self.substitute_open(old, pass).map_err(|problem| {
                let field = self.store.fields_of(record)[slot].name;
                self.placed_in(problem, record, self.store.field_span(record, field))
            })?;
            if new != old {
                let (field, site) =
                    (self.store.fields_of(record)[slot], self.store.values[old].site());
                let stored = self.as_field_value(new, field.ty, site);
                self.store.records[record].values[slot] = stored.ok_or_else(|| {
                    self.misfit(field, new, self.store.field_span(record, field.name))
                })?;
            }
            slot += 1;
        }
        for index in 0..self.store.records[record].checks.len() {
            let check = self.store.records[record].checks[index];
            self.store.records[record].checks[index] = self
                .substitute_check(check, pass)
                .map_err(|problem| self.placed_in(problem, record, check.span))?;
        }
        Ok(())
    }

    pub(super) fn substitute_check(
        &mut self,
        mut check: crate::store::Check,
        pass: &Pass,
    ) -> Evaluated<crate::store::Check> {
        check.condition =
            check.condition.map(|condition| self.substitute(condition, pass)).transpose()?;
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

    #[inline]
    pub(super) fn substitute(&mut self, value: ValueId, pass: &Pass) -> Evaluated<ValueId> {
        if value.is_open() { self.substitute_open(value, pass) } else { Ok(value) }
    }

    #[inline]
    fn substitute_open(&mut self, value: ValueId, pass: &Pass) -> Evaluated<ValueId> {
        let node = &self.store.values[value];
        if !node.mask.overlaps(pass.mode.mask) {
            pass.note_free_variable(node.has_free_variable);
            return Ok(value);
        }
        if node.memo.epoch & !1 == pass.mode.epoch {
            pass.note_free_variable(node.memo.epoch & 1 == 1);
            return Ok(node.memo.result);
        }
        match node.kind {
            Kind::Variable(name) => self.substitute_variable(value, name, pass),
            _ => self.substitute_anew(value, pass),
        }
    }

    /// Most variables stand for a settled argument, which takes no further work.
    #[inline(never)]
    fn substitute_variable(
        &mut self,
        value: ValueId,
        name: Symbol,
        pass: &Pass,
    ) -> Evaluated<ValueId> {
        if let (Source::Bindings { start, end }, None) = (pass.source, pass.hidden) {
            let bindings = &self.bindings[start..end];
            let found = self.position_among(bindings, name).map(|index| bindings[index].value);
            if found.is_none_or(|found| !found.is_open()) {
                let (epoch, result) =
                    (pass.mode.epoch | u32::from(found.is_none()), found.unwrap_or(value));
                self.store.values.remember(value, Memo { epoch, result });
                pass.note_free_variable(found.is_none());
                return Ok(result);
            }
        }
        self.substitute_anew(value, pass)
    }

    #[inline(never)]
    fn substitute_anew(&mut self, value: ValueId, pass: &Pass) -> Evaluated<ValueId> {
        let node = self.store.values[value];
        self.spend(cost::VALUE + node.operand_count(), node.site())?;
        let (met_before, cycles_before) = (pass.met_free_variable.replace(false), self.cycles_met);
        let result = self.deeper(node.site(), |this| this.rebuild(value, &node, pass))?;
        if self.cycles_met == cycles_before {
            let epoch = pass.mode.epoch | u32::from(pass.met_free_variable.get());
            self.store.values.remember(value, Memo { epoch, result });
        }
        pass.note_free_variable(met_before);
        Ok(result)
    }

    #[inline(always)]
    fn rebuild(&mut self, value: ValueId, node: &Node, pass: &Pass) -> Evaluated<ValueId> {
        match node.kind {
            Kind::Variable(name) if pass.hides(name) => Ok(value),
            Kind::Variable(name) => {
                let found = self.look_up(name, pass)?;
                pass.note_free_variable(found.is_none_or(|found| {
                    found.is_open() && self.store.values[found].has_free_variable
                }));
                Ok(found.unwrap_or(value))
            }
            Kind::AnonymousName(_) => Ok(self.rebuild_anonymous_name(value, pass)),
            Kind::BitOf(index) => {
                let whole = self.substitute(self.store.values.operand(node, 0), pass)?;
                self.bit_of(whole, index as usize, node.site())
            }
            Kind::FieldOf(field) => {
                let old = self.store.values.operand(node, 0);
                let record = self.substitute(old, pass)?;
                if record == old {
                    return Ok(value);
                }
                let folded = self.fold_field(record, field, node.site())?;
                Ok(folded.unwrap_or_else(|| {
                    self.store.values.compound(node.kind, node.ty, &[record], node.site())
                }))
            }
            Kind::Operation(Operator::If) => {
                let old = [0, 1, 2].map(|index| self.store.values.operand(node, index));
                let test = self.substitute(old[0], pass)?;
                self.count_steps(self.store.values[test].extent());
                if let Some(test) = self.store.values.to_int(test) {
                    return self.substitute(if test != 0 { old[1] } else { old[2] }, pass);
                }
                let new = [test, self.substitute(old[1], pass)?, self.substitute(old[2], pass)?];
                Ok(if new == old {
                    value
                } else {
                    self.store.values.compound(node.kind, node.ty, &new, node.site())
                })
            }
            _ => {
                let start = self.operands.len();
                let result = self.rebuild_from_operands(value, node, start, pass);
                self.operands.truncate(start);
                result
            }
        }
    }

    #[inline(never)]
    fn rebuild_anonymous_name(&mut self, value: ValueId, pass: &Pass) -> ValueId {
        match pass.source {
            // A new name is settled, even in the arguments of a class.
            Source::Fields { renamed: Some((old, new)), .. } if old == value => {
                self.spell_anonymous(new)
            }
            _ => {
                pass.note_free_variable(true);
                if pass.mode.is_last { self.spell_anonymous(value) } else { value }
            }
        }
    }

    /// Takes a chain such as `a # b # c` as a whole, since no one needs the string of each tail.
    #[inline(never)]
    fn rebuild_paste(&mut self, value: ValueId, start: usize, pass: &Pass) -> Evaluated<ValueId> {
        let (mut link, mut changed) = (value, false);
        loop {
            let node = &self.store.values[link];
            let is_last = node.kind != Kind::Operation(Operator::StrConcat)
                || !node.mask.overlaps(pass.mode.mask)
                || node.memo.epoch & !1 == pass.mode.epoch;
            let [old, rest] = if is_last {
                [link; 2]
            } else {
                [0, 1].map(|at| self.store.values.operand(node, at))
            };
            self.count_steps(cost::VALUE);
            let piece = self.substitute(old, pass)?;
            self.operands.push(piece);
            (link, changed) = (rest, changed | (piece != old));
            if is_last {
                let site = self.store.values[value].site();
                return if changed { self.join_pieces(start, site) } else { Ok(value) };
            }
        }
    }

    /// Puts the operands of `value` on the stack at `start`, and replaces them there.
    #[inline(always)]
    fn rebuild_from_operands(
        &mut self,
        value: ValueId,
        node: &Node,
        start: usize,
        pass: &Pass,
    ) -> Evaluated<ValueId> {
        if node.kind == Kind::Operation(Operator::StrConcat) {
            return self.rebuild_paste(value, start, pass);
        }
        self.operands.extend_from_slice(self.store.values.operands(value));
        let end = self.operands.len();
        let changed = match node.kind {
            Kind::Bits => self.substitute_bits(start..end, node.site(), pass)?,
            Kind::Dag => {
                self.substitute_operands(start + 2..end, pass)?
                    | self.substitute_operands(start..start + 1, pass)?
            }
            Kind::Instance(_) => return self.rebuild_instance(value, node, start, pass),
            Kind::Operation(Operator::Cond) => self.substitute_arms(start..end, pass)?,
            Kind::Operation(operator @ (Operator::And | Operator::Or)) => {
                let changed = self.substitute_operands(start..start + 1, pass)?;
                if let Some(result) =
                    self.store.values.short_circuit(operator, self.operands[start])
                {
                    return Ok(self.store.values.int(result));
                }
                changed | self.substitute_operands(start + 1..end, pass)?
            }
            Kind::Operation(operator) if !operator.bound_variables().is_empty() => {
                self.substitute_operands(start..end - 1, pass)?
                    | self.substitute_operator_body(operator, start, pass)?
            }
            Kind::Operation(Operator::Cast)
            | Kind::TypeQuery(Operator::Exists | Operator::Instances, _) => {
                self.substitute_operands(start..end, pass)? | pass.mode.is_last
            }
            _ => self.substitute_operands(start..end, pass)?,
        };
        if changed {
            self.apply_to_stack(node.kind, node.ty, start, node.site(), pass.mode.is_last)
        } else {
            Ok(value)
        }
    }

    /// Tells whether any of them changed.
    #[inline]
    fn substitute_operands(
        &mut self,
        range: std::ops::Range<usize>,
        pass: &Pass,
    ) -> Evaluated<bool> {
        let mut changed = false;
        for index in range {
            let old = self.operands[index];
            if old.is_open() {
                let new = self.substitute_open(old, pass)?;
                self.operands[index] = new;
                changed |= new != old;
            }
        }
        Ok(changed)
    }

    #[inline(never)]
    fn substitute_bits(
        &mut self,
        range: std::ops::Range<usize>,
        site: Span,
        pass: &Pass,
    ) -> Evaluated<bool> {
        let mut changed = false;
        for index in range {
            let old = self.operands[index];
            if old.is_literal() {
                continue;
            }
            let (whole, position) = match self.store.values[old].kind {
                Kind::BitOf(position) => (self.store.values.operands(old)[0], position as usize),
                _ => (old, 0),
            };
            let new_whole = self.substitute(whole, pass)?;
            if new_whole != whole || whole == old {
                let new = self.bit_of(new_whole, position, site)?;
                if new != ValueId::UNSET || !pass.mode.keeps_bit_references {
                    self.operands[index] = new;
                    changed |= new != old;
                }
            }
        }
        Ok(changed)
    }

    /// Every arm is evaluated for the records it makes, but an error in one waits until it is taken.
    #[inline(never)]
    fn substitute_arms(&mut self, range: std::ops::Range<usize>, pass: &Pass) -> Evaluated<bool> {
        let mut changed = false;
        for index in range.clone() {
            changed |= match self.substitute_operands(index..index + 1, pass) {
                Err(problem) if problem.reach != Reach::Fatal => {
                    self.operands[index] =
                        self.postpone(*problem, self.type_of(self.operands[index]))?;
                    true
                }
                result => result?,
            };
        }
        if pass.mode.is_last && pass.hidden.is_none() {
            self.raise_faults_if_undecided(&self.operands[range])?;
        }
        Ok(changed)
    }

    pub(super) fn postpone(&mut self, problem: Problem, ty: TypeId) -> Evaluated<ValueId> {
        let span = problem.span;
        self.count_steps(cost::ERROR);
        self.count_bytes(size_of::<Problem>() + problem.message.len(), span)?;
        self.faults.push(problem);
        Ok(self.store.values.compound(Kind::Fault(self.faults.len() as u32 - 1), ty, &[], span))
    }

    #[inline(never)]
    fn substitute_operator_body(
        &mut self,
        operator: Operator,
        start: usize,
        pass: &Pass,
    ) -> Evaluated<bool> {
        let bound = operator.bound_variables();
        let hidden = Hidden {
            names: [bound.start, bound.end - 1].map(|index| self.operands[start + index]),
            outer: pass.hidden,
        };
        // With their bits in the mask, a hidden variable is never skipped and so taken for a free one.
        let names =
            hidden.names.into_iter().filter_map(|name| self.store.values.symbol_spelt_by(name));
        let mask = names.fold(pass.mode.mask, |mask, name| mask | Mask::of_plain(name));
        let mode =
            Mode { mask, epoch: self.next_epoch(), keeps_bit_references: false, ..pass.mode };
        let inner = Pass { hidden: Some(&hidden), ..pass.with_mode(mode) };
        let changed =
            self.substitute_operands(self.operands.len() - 1..self.operands.len(), &inner)?;
        pass.note_free_variable(inner.met_free_variable.get());
        Ok(changed)
    }

    #[inline(never)]
    fn rebuild_instance(
        &mut self,
        value: ValueId,
        node: &Node,
        start: usize,
        pass: &Pass,
    ) -> Evaluated<ValueId> {
        // The arguments get their own last pass, as fields of the new record.
        let same_mode = !pass.mode.is_last && !pass.mode.keeps_bit_references;
        let epoch = if same_mode { pass.mode.epoch } else { self.next_epoch() };
        let inner = pass.with_mode(Mode {
            epoch,
            is_last: false,
            keeps_bit_references: false,
            ..pass.mode
        });
        let changed = self.substitute_operands(start..self.operands.len(), &inner)?;
        pass.note_free_variable(inner.met_free_variable.get());
        if !changed {
            return Ok(value);
        }
        let instance =
            self.store.values.compound(node.kind, node.ty, &self.operands[start..], node.site());
        if inner.met_free_variable.get() {
            Ok(instance)
        } else {
            self.instantiate_if_ready(instance)
        }
    }

    #[inline(never)]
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
