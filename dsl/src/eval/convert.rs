//! Conversions between types.

use super::budget::cost;
use super::{Evaluated, Evaluator};
use crate::collecting::Collect;
use crate::diagnostic::Problem;
use crate::source::Span;
use crate::store::{Kind, TypeData, TypeId, ValueId};
use crate::syntax::Operator;

impl Evaluator {
    /// `value` as a `to`, if that takes nothing that is still unknown.
    pub(super) fn convert(&mut self, value: ValueId, to: TypeId) -> Option<ValueId> {
        let values = &mut self.store.values;
        let (kind, from) = (values[value].kind, values[value].ty);
        if from == to || kind == Kind::Unset {
            return Some(value);
        }
        match (kind, &self.store.types[to]) {
            (Kind::TypeQuery(Operator::Cast, _), _) => self.convert_open_arm(value, to),
            (Kind::Bit(_) | Kind::Bits, TypeData::Int) => {
                values.to_int(value).map(|int| values.int(int))
            }
            (Kind::Bits, TypeData::Bit) => match values.operands(value) {
                &[bit] => Some(bit),
                _ => None,
            },
            (Kind::Int, TypeData::Bit) => match values.as_int(value)? {
                int @ (0 | 1) => Some(ValueId::bit(int == 1)),
                _ => None,
            },
            (Kind::Int, &TypeData::Bits(width)) => {
                let int = values.as_int(value).filter(|&int| fits(int, width))?;
                let bits = (0..width).map(|index| bit_of_int(int, index)).collect_vec();
                Some(values.compound(Kind::Bits, to, &bits, Span::default()))
            }
            (_, TypeData::Bits(1)) if from == TypeId::BIT => {
                Some(values.compound(Kind::Bits, to, &[value], Span::default()))
            }
            (Kind::List, &TypeData::List(element)) => {
                // Lists that share their parts would take exponential time.
                if let Some(&known) = self.type_caches.converted_lists.get(&(value, to)) {
                    return known;
                }
                let converted = self.convert_list(value, to, element);
                self.type_caches.converted_lists.insert((value, to), converted);
                converted
            }
            _ => self.store.is_subtype(from, to).then_some(value),
        }
    }

    /// The chosen arm of a `!cond` as a `to`, which is the type that all its arms share.
    pub(super) fn convert_arm(&mut self, arm: ValueId, to: TypeId, span: Span) -> Option<ValueId> {
        if let Some(converted) = self.convert(arm, to) {
            return Some(converted);
        }
        if self.store.types.peel(to).1 != TypeId::INT {
            return self.coerce(arm, to, span);
        }
        if !self.store.may_convert(self.type_of(arm), to) {
            return None;
        }
        if self.store.values[arm].kind == Kind::List {
            return self.convert_list_arm(arm, to, span);
        }
        // Open bits among `int` arms may never be a number, so they must be able to become bits again.
        Some(self.store.values.compound(Kind::TypeQuery(Operator::Cast, to), to, &[arm], span))
    }

    /// Element by element, so that the list can be taken apart before all of them are numbers.
    #[cold]
    fn convert_list_arm(&mut self, list: ValueId, to: TypeId, span: Span) -> Option<ValueId> {
        if let Some(&known) = self.type_caches.converted_arms.get(&(list, to)) {
            return known;
        }
        let element_type = self.store.types.element(to)?;
        let mut elements = self.store.values.operands(list).to_vec();
        for element in &mut elements {
            *element = self.convert_arm(*element, element_type, span)?;
        }
        let converted = self.store.values.compound(Kind::List, to, &elements, span);
        self.type_caches.converted_arms.insert((list, to), Some(converted));
        Some(converted)
    }

    /// Gives back the bits that [`convert_arm`](Self::convert_arm) could not make a number of. As
    /// with a number, they may gain or lose leading zeros.
    #[cold]
    fn convert_open_arm(&mut self, cast: ValueId, to: TypeId) -> Option<ValueId> {
        let (arm, span) = (self.store.values.operands(cast)[0], self.store.values[cast].site());
        let width = |ty| if ty == TypeId::BIT { Some(1) } else { self.store.types.width(ty) };
        let (Some(had), Some(wanted)) = (width(self.type_of(arm)), width(to)) else {
            return self.convert(arm, to);
        };
        self.count_steps(had + wanted);
        let mut bits = Vec::with_capacity(wanted);
        for index in 0..had {
            bits.push(self.bit_of(arm, index, span).ok()?);
        }
        if bits.iter().skip(wanted).any(|&bit| bit != ValueId::ZERO_BIT) {
            return None;
        }
        bits.resize(wanted, ValueId::ZERO_BIT);
        if to == TypeId::BIT {
            return Some(bits[0]);
        }
        Some(self.store.values.compound(Kind::Bits, to, &bits, span))
    }

    fn convert_list(&mut self, list: ValueId, to: TypeId, element: TypeId) -> Option<ValueId> {
        let elements = self.store.values.operands(list).to_vec();
        let mut converted = Vec::with_capacity(elements.len());
        for &value in &elements {
            // Wide `bits` can be costly. Whatever is reported next will be that limit.
            self.check_memory(0, Span::default()).ok()?;
            converted.push(self.convert(value, element)?);
        }
        // A list whose elements all stay as they are keeps its own type too.
        Some(if converted == elements {
            list
        } else {
            self.store.values.compound(Kind::List, to, &converted, Span::default())
        })
    }

    /// `value` as a `to`, through a `!cast` that waits if need be. `None` if the types do not allow it.
    pub(super) fn coerce(&mut self, value: ValueId, to: TypeId, span: Span) -> Option<ValueId> {
        let from = self.type_of(value);
        if from == to || self.store.is_subtype(from, to) {
            return Some(value);
        }
        if let Some(converted) = self.convert(value, to) {
            return Some(converted);
        }
        if !self.store.may_convert(from, to) {
            return None;
        }
        Some(self.store.values.compound(Kind::Operation(Operator::Cast), to, &[value], span))
    }

    /// What a field of type `ty` holds when it is given `value`. A `bits` field holds each bit apart.
    #[inline(always)]
    pub(super) fn as_field_value(
        &mut self,
        value: ValueId,
        ty: TypeId,
        span: Span,
    ) -> Option<ValueId> {
        let node = &self.store.values[value];
        if node.ty == ty && (node.kind == Kind::Bits || self.store.types.width(ty).is_none()) {
            return Some(value);
        }
        self.convert_for_field(value, ty, span)
    }

    fn convert_for_field(&mut self, value: ValueId, ty: TypeId, span: Span) -> Option<ValueId> {
        match self.store.types.width(ty) {
            Some(width) => self.spread(value, ty, width, span),
            None => self.coerce(value, ty, span),
        }
    }

    /// `value` as `bits` of type `ty`, with an operand for each bit.
    fn spread(&mut self, value: ValueId, ty: TypeId, width: usize, span: Span) -> Option<ValueId> {
        if let Some(&known) = self.spread_bits.get(&(value, ty)) {
            return known;
        }
        self.count_steps(width * cost::LOOKUP);
        let spread = self.spread_anew(value, ty, width, span);
        self.spread_bits.insert((value, ty), spread);
        spread
    }

    fn spread_anew(
        &mut self,
        value: ValueId,
        ty: TypeId,
        width: usize,
        span: Span,
    ) -> Option<ValueId> {
        let whole = self.coerce(value, ty, span)?;
        let mut bits = Vec::with_capacity(width);
        for index in 0..width {
            bits.push(self.bit_of(whole, index, span).ok()?);
        }
        Some(self.store.values.compound(Kind::Bits, ty, &bits, span))
    }

    #[inline(always)]
    pub(super) fn bit_of(
        &mut self,
        value: ValueId,
        index: usize,
        span: Span,
    ) -> Evaluated<ValueId> {
        if matches!(value, ValueId::ZERO_BIT | ValueId::ONE_BIT) {
            return Ok(value);
        }
        match self.store.values.operands_if(Kind::Bits, value).and_then(|bits| bits.get(index)) {
            Some(&bit) => Ok(bit),
            None => self.bit_of_other(value, index, span),
        }
    }

    fn bit_of_other(&mut self, value: ValueId, index: usize, span: Span) -> Evaluated<ValueId> {
        let values = &mut self.store.values;
        let bit = match values[value].kind {
            Kind::Int => values.as_int(value).map(|int| bit_of_int(int, index)),
            Kind::Bits | Kind::String | Kind::Code | Kind::List | Kind::Dag | Kind::Def(_) => None,
            _ if values[value].is_its_own_bit() => Some(value),
            _ => Some(values.compound(Kind::BitOf(index as u32), TypeId::BIT, &[value], span)),
        };
        bit.ok_or_else(|| self.no_such_bit(value, index, span))
    }

    #[cold]
    pub(super) fn no_such_bit(&self, value: ValueId, index: usize, span: Span) -> Box<Problem> {
        Problem::error(span, format!("there is no bit {index} in {}", self.describe_typed(value)))
    }
}

/// As a signed or as an unsigned number.
fn fits(int: i64, width: usize) -> bool {
    width >= 64 || int >> width == 0 || (width > 0 && int >> (width - 1) == -1)
}

/// Bits past 63 are zero, even in a negative number.
fn bit_of_int(int: i64, index: usize) -> ValueId {
    ValueId::bit(index < 64 && int >> index & 1 == 1)
}
