//! What each value knows about the variables inside it, so that substitution can skip most of them.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Kind, Node, Symbol, TypeId, ValueId, Values};
use crate::syntax::Operator;

/// A summary of what could change a value. A substitution that shares no bit with it cannot.
///
/// All the parameters of one class share a bit, since they are always substituted together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mask(u32);

impl Mask {
    pub const NONE: Mask = Mask(0);
    pub const ALL: Mask = Mask(u32::MAX);
    /// Any substitution at all simplifies the value, as with `!and(0, x)`.
    pub const ALWAYS: Mask = Mask(1 << 31);
    /// The value waits for its record to be finished, as a lookup by name does.
    pub const AT_FINISH: Mask = Mask(1 << 30);

    const PARAMETER_BITS: u64 = 21;
    const PLAIN_BITS: u64 = 9;

    /// For the parameters of the class or multiclass `owner`.
    pub fn of_parameters(owner: Symbol) -> Mask {
        Mask(1 << (FxBuildHasher.hash_one(owner) % Self::PARAMETER_BITS))
    }

    /// For a field or a loop variable. Those go by name alone, so one can capture the other.
    pub fn of_plain(name: Symbol) -> Mask {
        Mask(1 << (Self::PARAMETER_BITS + FxBuildHasher.hash_one(name) % Self::PLAIN_BITS))
    }

    #[inline(always)]
    pub fn overlaps(self, other: Mask) -> bool {
        self.0 & other.0 != 0
    }
}

impl std::ops::BitOr for Mask {
    type Output = Mask;

    #[inline]
    fn bitor(self, other: Mask) -> Mask {
        Mask(self.0 | other.0)
    }
}

impl Values {
    /// Fills in what a new node inherits from its operands.
    pub(super) fn summarize(&self, mut node: Node, operands: &[ValueId]) -> Node {
        let mut has_cond_or_foldl = false;
        for &operand in operands {
            let operand = &self[operand];
            has_cond_or_foldl |= operand.is_cond_or_foldl();
            node.mask = node.mask | operand.mask;
            node.has_free_variable |= operand.has_free_variable;
            node.is_concrete &= operand.is_concrete;
            node.is_complete &= operand.is_complete;
        }
        node.is_concrete &= matches!(
            node.kind,
            Kind::Bits | Kind::List | Kind::Dag | Kind::Operation(Operator::Cond)
        );
        node.is_complete = match node.kind {
            Kind::Bits | Kind::List | Kind::Operation(Operator::Cond) => node.is_complete,
            Kind::TypeQuery(Operator::Cast, _) => true,
            Kind::TypeQuery(..) | Kind::Operation(Operator::Foldl) => false,
            Kind::Operation(_) if operands.len() == 3 => node.is_complete,
            _ => true,
        };
        match node.kind {
            // Any substitution respells such a bit as `!cond(...){0}`.
            Kind::Bits if has_cond_or_foldl => node.mask = node.mask | Mask::ALWAYS,
            Kind::AnonymousName(_) => (node.mask, node.has_free_variable) = (Mask::AT_FINISH, true),
            Kind::Fault(_) | Kind::TypeQuery(Operator::Exists | Operator::Instances, _) => {
                node.mask = node.mask | Mask::AT_FINISH
            }
            Kind::Operation(Operator::Cast) if self[operands[0]].ty == TypeId::STRING => {
                node.mask = node.mask | Mask::AT_FINISH
            }
            Kind::Operation(operator @ (Operator::And | Operator::Or))
                if self.short_circuit(operator, operands[0]).is_some() =>
            {
                (node.mask, node.has_free_variable) = (Mask::ALWAYS, false);
            }
            Kind::Operation(operator)
                if node.has_free_variable && !operator.bound_variables().is_empty() =>
            {
                let outside = &operands[..operands.len() - 1];
                node.has_free_variable = outside
                    .iter()
                    .any(|&operand| self[operand].has_free_variable)
                    || !self.free_in_body(operator, operands, &mut Binders::default()).is_empty();
            }
            _ => {}
        }
        node
    }

    /// The result of `!and` or `!or`, if the left operand alone decides it.
    pub fn short_circuit(&self, operator: Operator, left: ValueId) -> Option<i64> {
        self.to_int(left).filter(|&left| left == if operator == Operator::And { 0 } else { -1 })
    }

    /// Whether `variable` is in `value`, where no operator inside that binds it.
    pub fn is_free_in(&self, variable: ValueId, value: ValueId) -> bool {
        self.free_variables(&[value], &mut Binders::default()).contains(&variable)
    }

    fn free_variables(&self, values: &[ValueId], binders: &mut Binders) -> Vec<ValueId> {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending = values.to_vec();
        while let Some(value) = pending.pop() {
            if !self[value].has_free_variable || !seen.insert(value) {
                continue;
            }
            match self[value].kind {
                Kind::Variable(_) | Kind::AnonymousName(_) => found.push(value),
                Kind::Operation(operator) if !operator.bound_variables().is_empty() => {
                    let operands = self.operands(value);
                    if !binders.contains_key(&value) {
                        let in_body = self.free_in_body(operator, operands, binders);
                        binders.insert(value, in_body);
                    }
                    pending.extend(operands[..operands.len() - 1].iter().chain(&binders[&value]));
                }
                _ => pending.extend(self.operands(value)),
            }
        }
        found
    }

    fn free_in_body(
        &self,
        operator: Operator,
        operands: &[ValueId],
        binders: &mut Binders,
    ) -> Vec<ValueId> {
        let bound = &operands[operator.bound_variables()];
        let mut free = self.free_variables(&operands[operands.len() - 1..], binders);
        free.retain(|&variable| {
            !matches!(self[variable].kind, Kind::Variable(name) if bound.contains(&name.value()))
        });
        free
    }
}

/// What is free in the body of each `!foreach` and its kin. One that is shared is searched once.
type Binders = FxHashMap<ValueId, Vec<ValueId>>;
