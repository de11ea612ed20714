//! What each value knows about the variables inside it, so that substitution can skip most of them.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::values::Facts;
use super::{Kind, Node, Symbol, TypeId, ValueId, Values};
use crate::hash_index::WordHash;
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

    const PARAMETER_BITS: Range<usize> = 0..14;
    const LOOP_BITS: Range<usize> = 14..21;
    const FIELD_BITS: Range<usize> = 21..30;

    /// For the parameters of the class or multiclass `owner`.
    pub fn of_parameters(owner: Symbol) -> Mask {
        Mask::one_of(Mask::PARAMETER_BITS, owner)
    }

    #[inline(always)]
    fn one_of(bits: Range<usize>, name: Symbol) -> Mask {
        let hash = WordHash::of(name.value().index() as u64).finish() as u32 as usize;
        Mask(1 << (bits.start + hash % (bits.end - bits.start)))
    }

    #[inline(always)]
    pub fn overlaps(self, other: Mask) -> bool {
        self.0 & other.0 != 0
    }
}

impl std::ops::BitOr for Mask {
    type Output = Mask;

    #[inline(always)]
    fn bitor(self, other: Mask) -> Mask {
        Mask(self.0 | other.0)
    }
}

impl Values {
    /// The variable of a loop, or of a `!foreach` or its kin.
    pub fn loop_variable(&mut self, name: Symbol, ty: TypeId) -> ValueId {
        self.variable(name, ty, Mask::one_of(Mask::LOOP_BITS, name))
    }

    pub fn field_variable(&mut self, name: Symbol, ty: TypeId) -> ValueId {
        self.note_fact(name.value(), Facts::NAMES_A_FIELD);
        self.variable(name, ty, Mask::one_of(Mask::FIELD_BITS, name))
    }

    /// For binding the loop variable `name`. Variables go by name alone, so it can capture a field.
    #[inline(always)]
    pub fn mask_of_loop(&self, name: Symbol) -> Mask {
        let mask = Mask::one_of(Mask::LOOP_BITS, name);
        if self[name.value()].facts.has(Facts::NAMES_A_FIELD) {
            mask | Mask::one_of(Mask::FIELD_BITS, name)
        } else {
            mask
        }
    }

    /// Fills in what a new node inherits from its operands.
    pub(super) fn summarize(&self, mut node: Node, operands: &[ValueId]) -> Node {
        let (mut mask, mut facts, mut rest) = (node.mask, node.facts, operands);
        while let [operand, later @ ..] = rest {
            if !operand.is_literal() {
                let operand = &self[*operand];
                mask = mask | operand.mask;
                facts.keep_only(operand.facts);
            } else if matches!(*operand, ValueId::UNSET) {
                facts.set(Facts::COMPLETE, false);
            }
            rest = later;
        }
        (node.mask, node.facts) = (mask, facts);
        let is_data = matches!(
            node.kind,
            Kind::Bits | Kind::List | Kind::Dag | Kind::Operation(Operator::Cond)
        );
        node.facts.set(Facts::CONCRETE, is_data && node.is_concrete());
        let is_complete = match node.kind {
            Kind::Bits | Kind::List | Kind::Operation(Operator::Cond) => node.is_complete(),
            Kind::TypeQuery(Operator::Cast, _) => true,
            Kind::TypeQuery(..) | Kind::Operation(Operator::Foldl) => false,
            Kind::Operation(_) if operands.len() == 3 => node.is_complete(),
            _ => true,
        };
        node.facts.set(Facts::COMPLETE, is_complete);
        let is_cond_or_foldl = |&bit: &ValueId| !bit.is_literal() && self[bit].is_cond_or_foldl();
        match node.kind {
            // Any substitution respells such a bit as `!cond(...){0}`.
            Kind::Bits if operands.iter().any(is_cond_or_foldl) => {
                node.mask = node.mask | Mask::ALWAYS
            }
            Kind::AnonymousName(_) => {
                node.mask = Mask::AT_FINISH;
                node.facts.set(Facts::NO_FREE_VARIABLE, false);
            }
            Kind::Fault(_) | Kind::TypeQuery(Operator::Exists | Operator::Instances, _) => {
                node.mask = node.mask | Mask::AT_FINISH
            }
            Kind::Operation(Operator::Cast) if self[operands[0]].ty == TypeId::STRING => {
                node.mask = node.mask | Mask::AT_FINISH
            }
            Kind::Operation(operator @ (Operator::And | Operator::Or))
                if self.short_circuit(operator, operands[0]).is_some() =>
            {
                node.mask = Mask::ALWAYS;
                node.facts.set(Facts::NO_FREE_VARIABLE, true);
            }
            Kind::Operation(operator)
                if node.has_free_variable() && !operator.bound_variables().is_empty() =>
            {
                let outside = &operands[..operands.len() - 1];
                let has_free_variable = outside
                    .iter()
                    .any(|&operand| self[operand].has_free_variable())
                    || !self.free_in_body(operator, operands, &mut Binders::default()).is_empty();
                node.facts.set(Facts::NO_FREE_VARIABLE, !has_free_variable);
            }
            _ => {}
        }
        node
    }

    /// The index of the first of `values` that a substitution with `mask` could change, from `start` on.
    #[inline(always)]
    pub fn next_within(&self, mask: Mask, values: &[ValueId], mut start: usize) -> Option<usize> {
        while let Some(index) = ValueId::next_open(values, start) {
            if self[values[index]].mask.overlaps(mask) {
                return Some(index);
            }
            start = index + 1;
        }
        None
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
            if !self[value].has_free_variable() || !seen.insert(value) {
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
