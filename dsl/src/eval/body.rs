//! The body of a class or a def: its parents, its fields, and the `let`s that reach it.

use rustc_hash::FxHashSet;

use super::arguments::Conversion;
use super::budget::cost;
use super::scope::ScopeKind;
use super::trace::Setting;
use super::{Evaluated, Evaluator, Owner};
use crate::diagnostic::{Problem, Reach};
use crate::source::Span;
use crate::store::{Check, FieldDecl, Kind, RecordId, StepId, Symbol, TypeId, ValueId};
use crate::syntax::Operator;
use crate::syntax::ast::{self, Binding, BodyItem, Declaration, LetMode, RecordBody};

/// One `name = value` of a `let`, lowered.
#[derive(Clone)]
pub(super) struct Assignment {
    field: Symbol,
    field_span: Span,
    /// The bits that are set, starting with the one that takes the value's lowest. Empty for all.
    bits: std::rc::Rc<[usize]>,
    mode: LetMode,
    value: ValueId,
    value_span: Span,
}

impl Assignment {
    fn as_setting(&self) -> Setting {
        let Assignment { field, field_span, mode, value, .. } = *self;
        Setting { field, span: field_span, mode: Some(mode), bits: self.bits.clone(), value }
    }
}

impl Evaluator {
    /// Runs `work` with `record` as the one being defined.
    pub(super) fn in_record(
        &mut self,
        record: RecordId,
        work: impl FnOnce(&mut Self) -> Evaluated<()>,
    ) -> Evaluated<()> {
        self.open_record = Some(record);
        let result = self
            .with_owner(Owner::Unfinished, |this| this.in_scope(ScopeKind::Record(record), work));
        self.open_record = None;
        self.seal_layout(record);
        result
    }

    pub(super) fn seal_layout(&mut self, record: RecordId) {
        self.store.records[record].layout =
            self.store.layouts.seal(self.store.records[record].layout);
    }

    pub(super) fn record_body(
        &mut self,
        record: RecordId,
        step: StepId,
        body: &RecordBody,
    ) -> Evaluated<()> {
        for parent in &body.parents {
            let class = self.class_named(parent.name)?;
            let arguments = self.lower_arguments(
                self.class_info(class).signature,
                parent,
                Conversion::Convert,
            )?;
            self.trace_parent(step, class, &arguments);
            self.note_parent_arguments(record, class, parent, &arguments);
            self.inherit(record, class, &arguments, parent.name.span)?;
        }
        self.note_outer_lets(step);
        self.apply_outer_lets(record)?;

        // Every item is looked at. A wrong `let` or check leaves the record usable, but a field does not.
        let inherited_count = self.store.records[record].values.len();
        let mut redeclared = FxHashSet::default();
        let mut outcome = Ok(());
        for item in &body.items {
            let result = match item {
                BodyItem::Field(declaration) => {
                    let is_second = |slot| slot >= inherited_count || !redeclared.insert(slot);
                    let declared = self.declare_field(record, step, declaration, is_second);
                    if let Err(problem) = &declared {
                        let field = self.store.values.bytes(self.name(declaration.name).value());
                        self.report.lose_words(&[field.to_vec()]);
                        outcome = Err(problem.clone().reaching(Reach::Echo));
                    }
                    declared
                }
                BodyItem::Let(binding) => self.body_let(record, step, binding),
                BodyItem::Defvar(defvar) => self.defvar(defvar),
                BodyItem::Check(check) => {
                    self.lower_check(check).map(|check| self.add_checks(record, &[check]))
                }
            };
            self.recover(result)?;
        }
        outcome
    }

    pub(super) fn declared_type(&mut self, declaration: &Declaration) -> Evaluated<TypeId> {
        if self.store.values.bytes(self.name(declaration.name).value()) == b"NAME" {
            return Err(Problem::error(
                declaration.name.span,
                "`NAME` is reserved for the name of the record",
            ));
        }
        self.lower_type(&declaration.ty)
    }

    /// Declaring a field again keeps its first type, but not its value.
    fn declare_field(
        &mut self,
        record: RecordId,
        step: StepId,
        declaration: &Declaration,
        is_second_in_body: impl FnOnce(usize) -> bool,
    ) -> Evaluated<()> {
        let (name, span) = (self.name(declaration.name), declaration.name.span);
        let ty = self.declared_type(declaration)?;
        self.check_not_local(declaration.name)?;
        let declared = FieldDecl { name, ty, may_stay_unresolved: declaration.may_stay_unresolved };
        let slot = match self.store.slot_of(record, name) {
            Some(slot) => {
                if is_second_in_body(slot) {
                    self.warn(
                        span,
                        format!("the field `{}` is declared twice in this body", self.spell(name)),
                    );
                }
                let unset = self.unset_field_value(ty, span);
                self.redeclare(record, slot, declared, unset, span)?;
                slot
            }
            None => self.add_unset_field(record, declared, span),
        };
        self.store.origins.add_setting(step, name, span);
        observe!(self.declare_field_name(record, name, span));
        let declared_as = |value| Setting { field: name, span, mode: None, bits: [].into(), value };
        let Some(written) = &declaration.value else {
            self.trace_setting(step, |_| declared_as(ValueId::UNSET));
            return Ok(());
        };
        let value = self.lower_setting(span, written, Some(ty))?;
        self.trace_setting(step, |_| declared_as(value));
        self.check_not_self_assigned(name, value, written.span)?;
        self.set_field(record, slot, value, written.span)
    }

    /// Returns its slot.
    pub(super) fn add_unset_field(
        &mut self,
        record: RecordId,
        field: FieldDecl,
        span: Span,
    ) -> usize {
        let unset = self.unset_field_value(field.ty, span);
        let data = &mut self.store.records[record];
        data.layout = self.store.layouts.extend(data.layout, field);
        data.values.push(unset);
        data.values.len() - 1
    }

    fn unset_field_value(&mut self, ty: TypeId, span: Span) -> ValueId {
        self.as_field_value(ValueId::UNSET, ty, span).unwrap_or(ValueId::UNSET)
    }

    pub(super) fn redeclare(
        &mut self,
        record: RecordId,
        slot: usize,
        again: FieldDecl,
        value: ValueId,
        span: Span,
    ) -> Evaluated<()> {
        let first = self.store.fields_of(record)[slot];
        let Some(value) = self.as_field_value(value, first.ty, span) else {
            let name = self.spell(first.name);
            let (now, before) = (self.store.type_name(again.ty), self.store.type_name(first.ty));
            let message = format!(
                "the field `{name}` is declared as `{now}` here, but it is already a `{before}`"
            );
            return Err(Problem::error(span, message));
        };
        self.store.records[record].values[slot] = value;
        Ok(())
    }

    fn body_let(&mut self, record: RecordId, step: StepId, binding: &Binding) -> Evaluated<()> {
        let slot = self.slot_to_set(record, self.name(binding.name), binding.name.span)?;
        let assignment =
            self.lower_assignment(binding, Some(self.store.fields_of(record)[slot].ty))?;
        self.store.origins.add_setting(step, assignment.field, assignment.field_span);
        self.trace_setting(step, |_| assignment.as_setting());
        self.assign(record, slot, &assignment)
    }

    /// `field_type` is not known for a `let` outside a record.
    pub(super) fn lower_assignment(
        &mut self,
        binding: &Binding,
        field_type: Option<TypeId>,
    ) -> Evaluated<Assignment> {
        let mut bits = self.constant_ranges(&binding.bits)?;
        bits.reverse();
        let hint = match field_type {
            Some(ty) if !bits.is_empty() && self.store.types.width(ty).is_some() => {
                Some(self.bits_type(bits.len(), binding.name.span)?)
            }
            other => other,
        };
        Ok(Assignment {
            field: self.name(binding.name),
            field_span: binding.name.span,
            bits: if bits.is_empty() { Default::default() } else { bits.into() },
            mode: binding.mode,
            value: self.lower_setting(binding.name.span, &binding.value, hint)?,
            value_span: binding.value.span,
        })
    }

    pub(super) fn note_outer_lets(&mut self, step: StepId) {
        for index in 0..self.outer_lets.len() {
            let Assignment { field, field_span, .. } = self.outer_lets[index];
            self.store.origins.add_setting(step, field, field_span);
            self.trace_setting(step, |this| this.outer_lets[index].as_setting());
        }
    }

    pub(super) fn apply_outer_lets(&mut self, record: RecordId) -> Evaluated<()> {
        self.count_steps(self.outer_lets.len() * cost::LOOKUP);
        for index in 0..self.outer_lets.len() {
            let assignment = self.outer_lets[index].clone();
            let assigned = self
                .slot_to_set(record, assignment.field, assignment.field_span)
                .and_then(|slot| self.assign(record, slot, &assignment));
            if let Err(problem) = assigned {
                return Err(self.trace_origin(problem, self.store.records[record].origin));
            }
        }
        Ok(())
    }

    fn slot_to_set(&mut self, record: RecordId, field: Symbol, span: Span) -> Evaluated<usize> {
        observe!(self.mention_field(record, field, span));
        self.store.slot_of(record, field).ok_or_else(|| {
            self.unknown(
                "this record has no field",
                field,
                span,
                &mut self.store.fields_of(record).iter().map(|field| field.name),
            )
        })
    }

    fn assign(&mut self, record: RecordId, slot: usize, assignment: &Assignment) -> Evaluated<()> {
        let (field, current) =
            (self.store.fields_of(record)[slot], self.store.records[record].values[slot]);
        let value = if assignment.mode != LetMode::Replace {
            self.joined(field, current, assignment)?
        } else if assignment.bits.is_empty() {
            self.check_not_self_assigned(field.name, assignment.value, assignment.value_span)?;
            assignment.value
        } else {
            self.with_bits_set(field, current, assignment)?
        };
        self.set_field(record, slot, value, assignment.value_span)
    }

    fn with_bits_set(
        &mut self,
        field: FieldDecl,
        current: ValueId,
        assignment: &Assignment,
    ) -> Evaluated<ValueId> {
        let (span, name) = (assignment.field_span, field.name);
        let Some(bits) = self.store.values.operands_if(Kind::Bits, current) else {
            let (name, ty) = (self.spell(name), self.store.type_name(field.ty));
            return Err(Problem::error(
                span,
                format!("only a `bits` field can be set in parts, and `{name}` is of type `{ty}`"),
            ));
        };
        let mut bits = bits.to_vec();
        let mut is_set = vec![false; bits.len()];
        let part_type = self.bits_type(assignment.bits.len(), span)?;
        let part = self.as_field_value(assignment.value, part_type, assignment.value_span);
        let part = part.ok_or_else(|| {
            self.expected(
                &format!("`{}`", self.store.type_name(part_type)),
                assignment.value,
                assignment.value_span,
            )
        })?;
        for (&position, &bit) in assignment.bits.iter().zip(self.store.values.operands(part)) {
            match is_set.get_mut(position) {
                None => {
                    return Err(Problem::error(
                        span,
                        format!(
                            "there is no bit {position} in `{}`, which has {}",
                            self.spell(name),
                            bits.len()
                        ),
                    ));
                }
                Some(true) => {
                    return Err(Problem::error(
                        span,
                        format!("bit {position} of `{}` is set twice", self.spell(name)),
                    ));
                }
                Some(is_set) => (*is_set, bits[position]) = (true, bit),
            }
        }
        self.bits(&bits, span)
    }

    /// The value after `let append` or `let prepend`.
    fn joined(
        &mut self,
        field: FieldDecl,
        current: ValueId,
        assignment: &Assignment,
    ) -> Evaluated<ValueId> {
        let span = assignment.value_span;
        let operator = match field.ty {
            _ if !assignment.bits.is_empty() => None,
            TypeId::STRING => Some(Operator::StrConcat),
            TypeId::DAG => Some(Operator::Con),
            ty => self.store.types.element(ty).map(|_| Operator::ListConcat),
        };
        let operator = operator.ok_or_else(|| {
            Problem::error(
                assignment.field_span,
                "only a whole list, string or dag can be appended or prepended to",
            )
        })?;
        let added = self
            .coerce(assignment.value, field.ty, span)
            .ok_or_else(|| self.misfit(field, assignment.value, span))?;
        let operands = match (current, added, assignment.mode) {
            (ValueId::UNSET, only, _) | (only, ValueId::UNSET, _) => return Ok(only),
            (.., LetMode::Prepend) => [added, current],
            _ => [current, added],
        };
        // A joined list takes the type of the first, which must be one that the second's elements have.
        let operands = operands.map(|operand| {
            let values = &mut self.store.values;
            if values[operand].kind != Kind::List || values[operand].ty == field.ty {
                return operand;
            }
            let elements = values.operands(operand).to_vec();
            values.compound(Kind::List, field.ty, &elements, span)
        });
        self.apply(Kind::Operation(operator), field.ty, &operands, span)
    }

    fn set_field(
        &mut self,
        record: RecordId,
        slot: usize,
        value: ValueId,
        span: Span,
    ) -> Evaluated<()> {
        let field = self.store.fields_of(record)[slot];
        self.store.records[record].values[slot] = self
            .as_field_value(value, field.ty, span)
            .ok_or_else(|| self.misfit(field, value, span))?;
        Ok(())
    }

    #[cold]
    pub(super) fn misfit(&self, field: FieldDecl, value: ValueId, span: Span) -> Box<Problem> {
        self.expected(
            &format!("`{}` for `{}`", self.store.type_name(field.ty), self.spell(field.name)),
            value,
            span,
        )
    }

    fn check_not_self_assigned(&self, name: Symbol, value: ValueId, span: Span) -> Evaluated<()> {
        if self.store.values[value].kind == Kind::Variable(name) {
            return Err(Problem::error(
                span,
                format!("`{}` cannot be set to itself", self.spell(name)),
            ));
        }
        Ok(())
    }

    pub(super) fn lower_check(&mut self, check: &ast::Check) -> Evaluated<Check> {
        let span = check.condition.as_ref().unwrap_or(&check.message).span;
        let condition = match &check.condition {
            Some(condition) => Some(self.lower_setting(span, condition, None)?),
            None => None,
        };
        let mut message = self.lower_setting(span, &check.message, None)?;
        if condition.is_none() && matches!(self.store.values[message].kind, Kind::Def(_)) {
            message =
                self.apply(Kind::Operation(Operator::Repr), TypeId::STRING, &[message], span)?;
        }
        Ok(Check { condition, message, span })
    }

    /// Keeps the asserts before the dumps, which is the order they are evaluated in.
    pub(super) fn add_checks(&mut self, record: RecordId, added: &[Check]) {
        for &check in added {
            let checks = self.store.records[record].checks.to_mut();
            let after_asserts = checks.partition_point(|check| check.condition.is_some());
            checks.insert(
                if check.condition.is_some() { after_asserts } else { checks.len() },
                check,
            );
        }
    }
}
