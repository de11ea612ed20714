//! Makes each kind of value anew from its substituted operands.

use super::{Hidden, Mode, Pass, Source};
use crate::diagnostic::{Problem, Reach};
use crate::eval::budget::cost;
use crate::eval::{Evaluated, Evaluator};
use crate::store::{Kind, Node, Symbol, TypeId, ValueId};
use crate::syntax::Operator;

impl Evaluator {
    /// Each arm is a function of its own, so that this needs no frame and the simple kinds small ones.
    #[inline(never)]
    pub(super) fn rebuild_by_kind(&mut self, value: ValueId, pass: &Pass) -> Evaluated<ValueId> {
        use Operator::{Cond, Filter, Foldl, Foreach, If, Sort, StrConcat};
        match self.store.values[value].kind {
            Kind::AnonymousName(_) => self.rebuild_anonymous_name(value, pass),
            Kind::BitOf(index) => self.rebuild_bit_of(value, index, pass),
            Kind::FieldOf(field) => self.rebuild_field_of(value, field, pass),
            Kind::Operation(If) => self.rebuild_if(value, pass),
            Kind::Operation(StrConcat) => self.rebuild_paste(value, pass),
            Kind::Bits
            | Kind::List
            | Kind::Dag
            | Kind::Instance(_)
            | Kind::Operation(Cond | Filter | Foldl | Foreach | Sort) => {
                self.rebuild_wide(value, pass)
            }
            _ => self.rebuild_plain(value, pass),
        }
    }

    /// Runs `work` on the node of `value` within the limits, and remembers its result.
    #[inline(always)]
    pub(super) fn rebuild(
        &mut self,
        value: ValueId,
        pass: &Pass,
        work: impl FnOnce(&mut Self, &Node) -> Evaluated<ValueId>,
    ) -> Evaluated<ValueId> {
        let node = self.store.values[value];
        self.spend(cost::VALUE + node.operand_count(), node.site())?;
        let (met_before, cycles_before) = (pass.met_free_variable.replace(false), self.cycles_met);
        let result = self.deeper(node.site(), |this| work(this, &node))?;
        if self.cycles_met == cycles_before {
            self.remember(value, result, pass.met_free_variable.get(), pass);
        }
        pass.note_free_variable(met_before);
        Ok(result)
    }

    #[inline(never)]
    fn rebuild_bit_of(&mut self, value: ValueId, index: u32, pass: &Pass) -> Evaluated<ValueId> {
        self.rebuild(value, pass, |this, node| {
            let whole = this.substitute(this.store.values.operand(node, 0), pass)?;
            this.bit_of(whole, index as usize, node.site())
        })
    }

    #[inline(never)]
    fn rebuild_field_of(
        &mut self,
        value: ValueId,
        field: Symbol,
        pass: &Pass,
    ) -> Evaluated<ValueId> {
        self.rebuild(value, pass, |this, node| {
            let old = this.store.values.operand(node, 0);
            let record = this.substitute(old, pass)?;
            if record == old {
                return Ok(value);
            }
            let folded = this.fold_field(record, field, node.site())?;
            Ok(folded.unwrap_or_else(|| {
                this.store.values.compound(Kind::FieldOf(field), node.ty, &[record], node.site())
            }))
        })
    }

    #[inline(never)]
    fn rebuild_if(&mut self, value: ValueId, pass: &Pass) -> Evaluated<ValueId> {
        self.rebuild(value, pass, |this, node| {
            let old @ [test, if_true, if_false] = this.store.values.first_three_operands(node);
            let test = this.substitute(test, pass)?;
            this.count_steps(this.store.values.extent(test));
            if let Some(test) = this.store.values.to_int(test) {
                return this.substitute(if test != 0 { if_true } else { if_false }, pass);
            }
            let new = [test, this.substitute(if_true, pass)?, this.substitute(if_false, pass)?];
            Ok(if new == old {
                value
            } else {
                this.store.values.compound(
                    Kind::Operation(Operator::If),
                    node.ty,
                    &new,
                    node.site(),
                )
            })
        })
    }

    /// For an operator that binds no variable, and has up to three operands.
    #[inline(never)]
    fn rebuild_plain(&mut self, value: ValueId, pass: &Pass) -> Evaluated<ValueId> {
        self.rebuild(value, pass, |this, node| {
            let old @ [first, second, third] = this.store.values.first_three_operands(node);
            let first = this.substitute(first, pass)?;
            if let Kind::Operation(operator @ (Operator::And | Operator::Or)) = node.kind
                && let Some(result) = this.store.values.short_circuit(operator, first)
            {
                return Ok(this.store.values.int(result));
            }
            let new = [first, this.substitute(second, pass)?, this.substitute(third, pass)?];
            let may_fold_at_last = || {
                matches!(
                    node.kind,
                    Kind::Operation(Operator::Cast)
                        | Kind::TypeQuery(Operator::Exists | Operator::Instances, _)
                )
            };
            if new == old && !(pass.mode.is_last && may_fold_at_last()) {
                return Ok(value);
            }
            let (kind, ty, site) = (node.kind, node.ty, node.site());
            Ok(match this.fold(kind, ty, new, site, pass.mode.is_last)? {
                Some(folded) => folded,
                None => this.store.values.compound(kind, ty, &new[..node.operand_count()], site),
            })
        })
    }

    /// For a value with any number of operands.
    #[inline(never)]
    fn rebuild_wide(&mut self, value: ValueId, pass: &Pass) -> Evaluated<ValueId> {
        self.rebuild(value, pass, |this, node| {
            this.with_operands(|this, start| this.rebuild_on_stack(value, node, start, pass))
        })
    }

    /// Puts the operands of `value` on the stack at `start`, and replaces them there.
    #[inline]
    fn rebuild_on_stack(
        &mut self,
        value: ValueId,
        node: &Node,
        start: usize,
        pass: &Pass,
    ) -> Evaluated<ValueId> {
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
            Kind::Operation(operator) => {
                self.substitute_operands(start..end - 1, pass)?
                    | self.substitute_operator_body(operator, start, pass)?
            }
            _ => self.substitute_operands(start..end, pass)?,
        };
        if changed {
            self.apply_to_stack(node.kind, node.ty, start, node.site())
        } else {
            Ok(value)
        }
    }

    #[inline(never)]
    fn rebuild_anonymous_name(&mut self, value: ValueId, pass: &Pass) -> Evaluated<ValueId> {
        Ok(match pass.source {
            // A new name is settled, even in the arguments of a class.
            Source::Fields { renamed: Some((old, new)), .. } if old == value => new,
            _ => {
                pass.note_free_variable(true);
                if pass.mode.is_last { self.spell_anonymous(value) } else { value }
            }
        })
    }

    /// Takes a chain such as `a # b # c` as a whole, since no one needs the string of each tail.
    #[inline(never)]
    fn rebuild_paste(&mut self, value: ValueId, pass: &Pass) -> Evaluated<ValueId> {
        self.rebuild(value, pass, |this, _| {
            this.with_operands(|this, start| this.paste_on_stack(value, start, pass))
        })
    }

    #[inline]
    fn paste_on_stack(&mut self, value: ValueId, start: usize, pass: &Pass) -> Evaluated<ValueId> {
        let (mut link, mut changed) = (value, false);
        loop {
            let node = &self.store.values[link];
            let is_last = node.kind != Kind::Operation(Operator::StrConcat)
                || !node.mask.overlaps(pass.mode.mask)
                || node.memo.epoch & !1 == pass.mode.epoch;
            let [old, rest] = if is_last {
                [link; 2]
            } else {
                [self.store.values.operand(node, 0), self.store.values.operand(node, 1)]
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

    /// Tells whether any of them changed.
    #[inline(always)]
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

    pub(in crate::eval) fn postpone(&mut self, problem: Problem, ty: TypeId) -> Evaluated<ValueId> {
        let span = problem.span;
        self.count_steps(cost::ERROR);
        self.count_bytes(size_of::<Problem>() + problem.message.len(), span)?;
        // The error may speak of the record at hand.
        self.note_answer_that_may_change();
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
        let mut mask = pass.mode.mask;
        for name in hidden.names {
            if let Some(name) = self.store.values.symbol_spelt_by(name) {
                mask = mask | self.store.values.mask_of_loop(name);
            }
        }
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
}
