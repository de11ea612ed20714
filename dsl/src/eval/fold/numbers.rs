//! Operators that give numbers. Arithmetic wraps at 64 bits.

use std::cmp::Ordering;

use super::{Folded, known};
use crate::diagnostic::Problem;
use crate::eval::Evaluator;
use crate::source::Span;
use crate::store::{Kind, ValueId};
use crate::syntax::Operator;

impl Evaluator {
    #[inline]
    pub(super) fn fold_arithmetic(
        &mut self,
        operator: Operator,
        left: ValueId,
        right: ValueId,
        span: Span,
    ) -> Folded {
        let (left, right) =
            (known!(self.store.values.to_int(left)), known!(self.store.values.to_int(right)));
        let error = |message: String| Err(Problem::error(span, message));
        let result = match operator {
            Operator::Add => left.wrapping_add(right),
            Operator::Sub => left.wrapping_sub(right),
            Operator::Mul => left.wrapping_mul(right),
            Operator::And => left & right,
            Operator::Or => left | right,
            Operator::Xor => left ^ right,
            Operator::Div => match left.checked_div(right) {
                Some(quotient) => quotient,
                None if right == 0 => return error(format!("cannot divide {left} by zero")),
                None => return error(format!("{left} divided by {right} does not fit in 64 bits")),
            },
            _ if !(0..64).contains(&right) => {
                return error(format!("cannot shift by {right}: the count must be from 0 to 63"));
            }
            Operator::Shl => left << right,
            Operator::Sra => left >> right,
            _ => (left.cast_unsigned() >> right).cast_signed(),
        };
        Ok(Some(self.store.values.int(result)))
    }

    /// The operators that make an `int` of one operand.
    pub(super) fn fold_measure(
        &mut self,
        operator: Operator,
        operand: ValueId,
        span: Span,
    ) -> Folded {
        let values = &self.store.values;
        let size = || match values[operand].kind {
            Kind::List => Some(values.operands(operand).len()),
            Kind::Dag => Some(values.operands(operand).len() / 2 - 1),
            _ => values.as_bytes(operand).map(<[u8]>::len),
        };
        let result = match operator {
            Operator::Size => known!(size()) as i64,
            Operator::Empty => (known!(size()) == 0).into(),
            Operator::Not => (known!(values.to_int(operand)) == 0).into(),
            Operator::Initialized if !operand.is_concrete() => return Ok(None),
            Operator::Initialized => (operand != ValueId::UNSET).into(),
            _ => {
                let int = known!(values.to_int(operand));
                let Some(logarithm) = int.checked_ilog2() else {
                    let message = format!("`!logtwo` needs a number above zero, not {int}");
                    return Err(Problem::error(span, message));
                };
                logarithm.into()
            }
        };
        Ok(Some(self.store.values.int(result)))
    }

    #[inline]
    pub(super) fn compare(
        &self,
        operator: Operator,
        left: ValueId,
        right: ValueId,
    ) -> Option<bool> {
        let values = &self.store.values;
        if let (Kind::Def(_), Kind::Def(_), Operator::Eq | Operator::Ne) =
            (values[left].kind, values[right].kind, operator)
        {
            return Some((left == right) == (operator == Operator::Eq));
        }
        let order = self.order(left, right)?;
        Some(match operator {
            Operator::Eq => order.is_eq(),
            Operator::Ne => order.is_ne(),
            Operator::Lt => order.is_lt(),
            Operator::Le => order.is_le(),
            Operator::Gt => order.is_gt(),
            _ => order.is_ge(),
        })
    }

    /// How two known numbers or two known strings compare.
    #[inline]
    pub(super) fn order(&self, left: ValueId, right: ValueId) -> Option<Ordering> {
        let values = &self.store.values;
        match values.as_bytes(left) {
            Some(left) => Some(left.cmp(values.as_bytes(right)?)),
            None => Some(values.to_int(left)?.cmp(&values.to_int(right)?)),
        }
    }
}
