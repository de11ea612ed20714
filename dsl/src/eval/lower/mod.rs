//! Turns expressions into values, checking their types and folding what is already known.
//!
//! A *hint* is the type that the context expects. It gives `[]` its type, and some operators are
//! checked against it, but nothing is converted to it here.

mod iteration;
mod operations;
mod suffixes;

use super::arguments::Conversion;
use super::{Evaluated, Evaluator};
use crate::collecting::Collect;
use crate::diagnostic::Problem;
use crate::source::Span;
use crate::store::{Kind, Node, TypeId, ValueId};
use crate::syntax::Operator;
use crate::syntax::ast::{ClassUse, DagPart, Expr, ExprKind, Suffix, Type};

/// How an identifier that is not local reads.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    /// As the def or the global variable of that name.
    Value,
    /// As its own text: in the name of a record, and after `#`.
    Verbatim,
}

impl Evaluator {
    pub(super) fn lower(&mut self, expr: &Expr, hint: Option<TypeId>) -> Evaluated<ValueId> {
        self.lower_as(expr, hint, Reading::Value)
    }

    pub(super) fn lower_record_name(&mut self, expr: &Expr) -> Evaluated<ValueId> {
        self.lower_as(expr, Some(TypeId::STRING), Reading::Verbatim)
    }

    /// For the places where `?` will not do, since its type is needed.
    fn lower_typed(&mut self, expr: &Expr, hint: Option<TypeId>) -> Evaluated<(ValueId, TypeId)> {
        let value = self.lower(expr, hint)?;
        Ok((value, self.known_type(value, expr.span)?))
    }

    fn known_type(&self, value: ValueId, span: Span) -> Evaluated<TypeId> {
        match self.type_of(value) {
            TypeId::UNTYPED => {
                Err(Problem::error(span, "`?` cannot stand here, since it has no type"))
            }
            ty => Ok(ty),
        }
    }

    fn lower_as(
        &mut self,
        expr: &Expr,
        hint: Option<TypeId>,
        reading: Reading,
    ) -> Evaluated<ValueId> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Unset => Ok(ValueId::UNSET),
            ExprKind::Int(int) => Ok(self.store.values.int(*int)),
            ExprKind::Binary { value, width } => {
                // The number fits in 64 bits, so any further digits are zeros.
                let is_one = |index| index < 64 && value >> index & 1 == 1;
                let bits = (0..*width).map(|index| ValueId::bit(is_one(index))).collect_vec();
                self.bits(&bits, span)
            }
            ExprKind::String(text) => {
                let value = self.text(*text).value();
                self.note_occurrence(value, span);
                Ok(value)
            }
            ExprKind::Code(text) => {
                let text = self.store.values.bytes(self.text(*text).value()).to_vec();
                let value = self.string(&text, true, span)?;
                self.note_occurrence(value, span);
                Ok(value)
            }
            ExprKind::Identifier(name) => {
                let name = self.text(*name);
                observe!(self.mention_value(name, span, reading == Reading::Verbatim));
                match reading {
                    Reading::Value => self.value_named(name, span),
                    Reading::Verbatim => Ok(self.local(name).unwrap_or(name.value())),
                }
            }
            ExprKind::Instance(class_use) => self.lower_instance(class_use),
            ExprKind::BitList(elements) => self.lower_bit_list(elements, span),
            ExprKind::List(elements, ty) => self.lower_list(elements, ty.as_deref(), hint, span),
            ExprKind::Dag(parts) => self.lower_dag(parts, span),
            ExprKind::Operation(operation) => self.lower_operation(operation, hint, span),
            ExprKind::Suffixed(first, suffixes) => {
                self.lower_suffixed(first, suffixes, hint, reading)
            }
            ExprKind::Paste { operands, trailing } => {
                self.lower_paste(operands, *trailing, hint, reading)
            }
        }
    }

    fn lower_suffixed(
        &mut self,
        first: &Expr,
        suffixes: &[Suffix],
        hint: Option<TypeId>,
        reading: Reading,
    ) -> Evaluated<ValueId> {
        let mut value = match self.lower_as(first, hint, reading) {
            Ok(value) => value,
            // The hint is for the element, and so does not suit the list.
            Err(problem)
                if matches!(first.kind, ExprKind::List(..)) && problem.span == first.span =>
            {
                return Err(problem.help("to index it, first give the list a name with `defvar`"));
            }
            Err(problem) => return Err(problem),
        };
        for suffix in suffixes {
            value = self.lower_suffix(value, suffix, reading)?;
        }
        Ok(value)
    }

    fn lower_instance(&mut self, class_use: &ClassUse) -> Evaluated<ValueId> {
        let class = self.class_named(class_use.name)?;
        let arguments =
            self.lower_arguments(self.class_info(class).signature, class_use, Conversion::Convert)?;
        let instance = self.store.values.compound(
            Kind::Instance(class),
            self.class_info(class).ty,
            &arguments,
            class_use.name.span,
        );
        self.instantiate_if_ready(instance).map_err(Problem::of_a_value)
    }

    fn lower_all(&mut self, exprs: &[Expr], hint: Option<TypeId>) -> Evaluated<Vec<ValueId>> {
        let mut values = Vec::with_capacity(exprs.len());
        for expr in exprs {
            values.push(self.lower(expr, hint)?);
        }
        Ok(values)
    }

    fn lower_bit_list(&mut self, elements: &[Expr], span: Span) -> Evaluated<ValueId> {
        let values = self.lower_all(elements, None)?;
        let mut bits = Vec::with_capacity(values.len());
        for (&value, element) in values.iter().zip(elements).rev() {
            let node = self.store.values[value];
            match (node.kind, self.store.types.width(node.ty)) {
                (Kind::Bits | Kind::Variable(_), Some(width)) => {
                    self.bits_type(bits.len() + width, span)?;
                    for index in 0..width {
                        bits.push(self.bit_of(value, index, element.span)?);
                    }
                }
                (_, width) => {
                    bits.push(self.coerce(value, TypeId::BIT, element.span).ok_or_else(|| {
                        let problem = self.expected("a bit", value, element.span);
                        match width {
                            Some(width @ 1..) => problem.help(format!(
                                "to use all of its bits, add `{{{}...0}}`",
                                width - 1
                            )),
                            _ => problem,
                        }
                    })?)
                }
            }
        }
        self.bits(&bits, span)
    }

    fn lower_list(
        &mut self,
        elements: &[Expr],
        written: Option<&Type>,
        hint: Option<TypeId>,
        span: Span,
    ) -> Evaluated<ValueId> {
        let hinted = match hint {
            Some(hint) => {
                let Some(element) = self.store.types.element(hint) else {
                    let message =
                        format!("expected `{}`, found a list", self.store.type_name(hint));
                    return Err(Problem::error(span, message));
                };
                Some(element)
            }
            None => None,
        };
        let values = self.lower_all(elements, hinted)?;
        let written = match written {
            Some(ty) => Some(self.lower_type(ty)?),
            None => None,
        };
        let mut shared = None;
        for (&value, element) in values.iter().zip(elements) {
            shared = self.widen(shared, value, element.span)?;
        }
        // A written type becomes the list's own, but the elements are not converted to it.
        let own = written.or(shared);
        for (found, wanted) in [(shared, written), (own, hinted)] {
            if let (Some(found), Some(wanted)) = (found, wanted)
                && !self.store.may_convert(found, wanted)
            {
                return Err(self.wrong_elements(&values, elements, found, wanted, span));
            }
        }
        let element = own.or(hinted).ok_or_else(|| {
            Problem::error(span, "cannot tell the type of this list")
                .help("give it one, as in `[]<int>`")
        })?;
        let ty = self.list_type(element, span)?;
        self.list(ty, &values, span)
    }

    #[cold]
    fn wrong_elements(
        &self,
        values: &[ValueId],
        elements: &[Expr],
        found: TypeId,
        wanted: TypeId,
        span: Span,
    ) -> Box<Problem> {
        let misfit = values.iter().zip(elements).find(|&(&value, _)| {
            value != ValueId::UNSET && !self.store.may_convert(self.type_of(value), wanted)
        });
        let (found, wanted) = (self.store.type_name(found), self.describe_type(wanted));
        match misfit {
            Some((&value, element)) => self.expected(&wanted, value, element.span),
            None => {
                Problem::error(span, format!("expected a list of {wanted}, found one of `{found}`"))
            }
        }
    }

    /// The type that `value` shares with the values before it, which share `so_far`.
    fn widen(
        &mut self,
        so_far: Option<TypeId>,
        value: ValueId,
        span: Span,
    ) -> Evaluated<Option<TypeId>> {
        match (so_far, self.type_of(value)) {
            (_, TypeId::UNTYPED) => Ok(so_far),
            (None, ty) => Ok(Some(ty)),
            (Some(so_far), _) => self.shared_type(so_far, value, span).map(Some),
        }
    }

    fn shared_type(&mut self, wanted: TypeId, value: ValueId, span: Span) -> Evaluated<TypeId> {
        let shared = self.store.common_type(wanted, self.type_of(value));
        shared.ok_or_else(|| self.expected(&self.describe_type(wanted), value, span))
    }

    fn describe_type(&self, ty: TypeId) -> String {
        if ty == TypeId::ANY_RECORD {
            "a record".to_owned()
        } else {
            format!("`{}`", self.store.type_name(ty))
        }
    }

    fn lower_dag(&mut self, parts: &[DagPart], span: Span) -> Evaluated<ValueId> {
        let mut operands = Vec::with_capacity(2 * parts.len());
        for part in parts {
            operands.extend([
                self.lower(&part.value, None)?,
                part.label.map_or(ValueId::UNSET, |label| self.text(label).value()),
            ]);
        }
        self.dag(&operands, span)
    }

    /// `#` groups to the right, and what stands on its left decides how the right is read.
    fn lower_paste(
        &mut self,
        operands: &[Expr],
        trailing: bool,
        mut hint: Option<TypeId>,
        mut reading: Reading,
    ) -> Evaluated<ValueId> {
        let mut lefts = Vec::with_capacity(operands.len());
        let mut right = None;
        for (index, operand) in operands.iter().enumerate() {
            let mut value = self.lower_as(operand, hint, reading)?;
            if index + 1 == operands.len() && !trailing {
                right = Some((value, operand.span));
            } else if self.store.types.element(self.known_type(value, operand.span)?).is_some() {
                reading = Reading::Value;
                lefts.push((value, operand.span));
            } else {
                value = self.stringify(value, operand.span)?;
                hint = None;
                reading = Reading::Verbatim;
                lefts.push((value, operand.span));
            }
        }
        self.shorten_long_paste(&mut lefts, right)?;
        for (left, span) in lefts.into_iter().rev() {
            let ty = self.type_of(left);
            let pasted = match right {
                None if ty != TypeId::STRING => left,
                Some((right, _)) if ty != TypeId::STRING => {
                    self.apply(Kind::Operation(Operator::ListConcat), ty, &[left, right], span)?
                }
                None => {
                    let empty = self.store.values.string(b"", false);
                    self.paste_strings(left, empty, span)?
                }
                Some((right, right_span)) => {
                    let right = self.stringify(right, right_span)?;
                    self.paste_strings(left, right, span)?
                }
            };
            right = Some((pasted, span));
        }
        Ok(right.map_or(ValueId::UNSET, |(value, _)| value))
    }

    /// Joins most of the operands before `right`, if all are known strings or known lists of one type.
    fn shorten_long_paste(
        &mut self,
        lefts: &mut Vec<(ValueId, Span)>,
        right: Option<(ValueId, Span)>,
    ) -> Evaluated<()> {
        const MANY: usize = 32;
        if lefts.len() <= MANY {
            return Ok(());
        }
        let Some((right, span)) = right else { return Ok(()) };
        let Node { kind, ty, .. } = self.store.values[right];
        let operator = match kind {
            Kind::String => Operator::StrConcat,
            Kind::List => Operator::ListConcat,
            _ => return Ok(()),
        };
        let mut operands = lefts.iter().map(|&(left, _)| left).collect_vec();
        if operands.iter().all(|&left| self.type_of(left) == ty) {
            self.join_known_tail(operator, ty, &mut operands, span)?;
            *lefts = operands.into_iter().map(|left| (left, span)).collect_vec();
        }
        Ok(())
    }

    fn stringify(&mut self, value: ValueId, span: Span) -> Evaluated<ValueId> {
        match self.known_type(value, span)? {
            TypeId::STRING => Ok(value),
            _ => self.apply(Kind::Operation(Operator::Cast), TypeId::STRING, &[value], span),
        }
    }

    pub(super) fn paste_strings(
        &mut self,
        left: ValueId,
        right: ValueId,
        span: Span,
    ) -> Evaluated<ValueId> {
        self.apply(Kind::Operation(Operator::StrConcat), TypeId::STRING, &[left, right], span)
    }
}
