//! Operators on lists. A result has the type of the first list.

use rustc_hash::FxHashSet;

use super::{Folded, known};
use crate::diagnostic::Problem;
use crate::eval::Evaluator;
use crate::eval::budget::cost;
use crate::source::Span;
use crate::store::{End, Kind, LONG_OPERANDS, TypeId, ValueId};
use crate::syntax::Operator;

/// What `!eq` looks at.
#[derive(PartialEq, Eq, Hash)]
enum Comparand<'a> {
    Number(i64),
    Text(&'a [u8]),
    Def(ValueId),
}

impl Evaluator {
    /// An index past the end is no error yet: the result may never be used.
    pub(super) fn fold_element(&self, list: ValueId, index: ValueId) -> Option<ValueId> {
        let values = &self.store.values;
        values
            .operands_if(Kind::List, list)?
            .get(usize::try_from(values.as_int(index)?).ok()?)
            .copied()
    }

    pub(super) fn fold_slice(&mut self, list: ValueId, indexes: ValueId, span: Span) -> Folded {
        known!(self.store.values.operands_if(Kind::List, list));
        self.count_steps(self.store.values[indexes].extent());
        let indexes = known!(self.store.values.operands_if(Kind::List, indexes));
        let mut chosen = Vec::with_capacity(indexes.len());
        for &index in indexes {
            chosen.push(known!(self.fold_element(list, index)));
        }
        self.list(self.type_of(list), &chosen, span).map(Some)
    }

    pub(super) fn fold_interval(&mut self, first: ValueId, last: ValueId, span: Span) -> Folded {
        let (first, last) =
            (known!(self.store.values.as_int(first)), known!(self.store.values.as_int(last)));
        self.progression(
            first,
            if first <= last { 1 } else { -1 },
            first.abs_diff(last).saturating_add(1),
            span,
        )
    }

    pub(super) fn fold_range(
        &mut self,
        start: ValueId,
        end: ValueId,
        step: ValueId,
        span: Span,
    ) -> Folded {
        let values = &self.store.values;
        let (start, end, step) =
            (known!(values.as_int(start)), known!(values.as_int(end)), known!(values.as_int(step)));
        if step == 0 {
            return Err(Problem::error(span, "the step of `!range` cannot be 0"));
        }
        let length = if (start < end) == (step > 0) {
            start.abs_diff(end).div_ceil(step.unsigned_abs())
        } else {
            0
        };
        self.progression(start, step, length, span)
    }

    fn progression(&mut self, start: i64, step: i64, length: u64, span: Span) -> Folded {
        let length = usize::try_from(length).unwrap_or(usize::MAX);
        self.check_range_length(length, span)?;
        self.spend(length * cost::LOOKUP, span)?;
        let numbers =
            std::iter::successors(Some(start), |number| number.checked_add(step)).take(length);
        self.with_operands(|this, first| {
            this.operands.extend(numbers.map(|number| this.store.values.int(number)));
            this.list_on_stack(TypeId::INT_LIST, first, span).map(Some)
        })
    }

    pub(super) fn fold_head_or_tail(
        &mut self,
        operator: Operator,
        list: ValueId,
        span: Span,
    ) -> Folded {
        match (known!(self.store.values.operands_if(Kind::List, list)), operator) {
            ([], _) => Err(Self::empty_list_given(operator, span)),
            ([head, ..], Operator::Head) => Ok(Some(*head)),
            ([_, tail @ ..], _) => {
                let tail = tail.to_vec();
                self.list(self.type_of(list), &tail, span).map(Some)
            }
        }
    }

    pub(in crate::eval) fn empty_list_given(operator: Operator, span: Span) -> Box<Problem> {
        Problem::error(span, format!("`!{}` needs a list that is not empty", operator.name()))
            .of_a_value()
    }

    pub(super) fn fold_listconcat(
        &mut self,
        first: ValueId,
        second: ValueId,
        span: Span,
    ) -> Folded {
        let values = &self.store.values;
        let (head, tail) = (
            known!(values.operands_if(Kind::List, first)),
            known!(values.operands_if(Kind::List, second)),
        );
        if tail.is_empty() {
            return Ok(Some(first));
        }
        let (length, ty) = (head.len() + tail.len(), self.type_of(first));
        let (longer, shorter, end) = if head.len() >= tail.len() {
            (first, tail, End::Back)
        } else {
            (second, head, End::Front)
        };
        if length >= LONG_OPERANDS && values.is_growing(longer) {
            let added = shorter.to_vec();
            self.check_list_length(length, span)?;
            return Ok(Some(self.store.values.extended(longer, &added, end, ty, span)));
        }
        let start = self.operands.len();
        self.operands.extend_from_slice(head);
        self.operands.extend_from_slice(tail);
        let list = self.list_on_stack(ty, start, span);
        self.operands.truncate(start);
        let list = list?;
        if length >= LONG_OPERANDS {
            self.store.values.start_growing(list);
        }
        Ok(Some(list))
    }

    pub(super) fn fold_listflatten(&mut self, list: ValueId, span: Span) -> Folded {
        let (values, types) = (&self.store.values, &self.store.types);
        let elements = known!(values.operands_if(Kind::List, list));
        let Some(inner_type) =
            types.element(values[list].ty).filter(|&element| types.element(element).is_some())
        else {
            return Ok(Some(list));
        };
        let mut flat = Vec::new();
        for &inner in elements {
            flat.extend_from_slice(known!(values.operands_if(Kind::List, inner)));
            self.check_list_length(flat.len(), span)?;
        }
        self.list(inner_type, &flat, span).map(Some)
    }

    /// Only numbers, strings and defs can be equal, so it waits for no other element.
    pub(super) fn fold_listremove(
        &mut self,
        list: ValueId,
        unwanted: ValueId,
        span: Span,
    ) -> Folded {
        let values = &self.store.values;
        let lists = [list, unwanted].map(|it| values.operands_if(Kind::List, it).unwrap_or(&[]));
        let (mut extent, mut has_unknown_element) = (0_usize, false);
        for elements in lists {
            for &element in elements {
                let node = &values[element];
                extent = extent.saturating_add(node.extent());
                let is_comparable =
                    node.ty != TypeId::DAG && self.store.types.element(node.ty).is_none();
                has_unknown_element |= is_comparable && !node.is_concrete();
            }
        }
        self.spend(extent, span)?;
        if has_unknown_element && !lists[0].is_empty() && !lists[1].is_empty() {
            return Ok(None);
        }
        let elements = known!(values.operands_if(Kind::List, list));
        let mut to_remove = FxHashSet::default();
        for &element in known!(values.operands_if(Kind::List, unwanted)) {
            if let Some(comparand) = self.comparand(element) {
                to_remove.insert(comparand);
            }
        }
        let mut kept = Vec::new();
        for &element in elements {
            if self.comparand(element).is_none_or(|comparand| !to_remove.contains(&comparand)) {
                kept.push(element);
            }
        }
        self.list(self.type_of(list), &kept, span).map(Some)
    }

    fn comparand(&self, value: ValueId) -> Option<Comparand<'_>> {
        let values = &self.store.values;
        if let Kind::Def(_) = values[value].kind {
            return Some(Comparand::Def(value));
        }
        match values.to_int(value) {
            Some(number) => Some(Comparand::Number(number)),
            None => values.as_bytes(value).map(Comparand::Text),
        }
    }

    pub(super) fn fold_listsplat(&mut self, value: ValueId, count: ValueId, span: Span) -> Folded {
        if value == ValueId::UNSET {
            return Ok(None);
        }
        let count = known!(self.store.values.as_int(count));
        let count = usize::try_from(count).map_err(|_| {
            Problem::error(span, format!("`!listsplat` cannot make {count} elements"))
        })?;
        self.check_list_length(count, span)?;
        let ty = self.list_type(self.type_of(value), span)?;
        self.list(ty, &vec![value; count], span).map(Some)
    }
}
