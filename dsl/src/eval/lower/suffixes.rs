//! `.field`, `{bits}` and `[slice]`, and the ranges in them.

use super::Reading;
use crate::diagnostic::Problem;
use crate::eval::{Evaluated, Evaluator};
use crate::source::Span;
use crate::store::{Kind, TypeId, ValueId};
use crate::syntax::Operator;
use crate::syntax::ast::{Identifier, Range, Suffix};

impl Evaluator {
    pub(super) fn lower_suffix(
        &mut self,
        value: ValueId,
        suffix: &Suffix,
        reading: Reading,
    ) -> Evaluated<ValueId> {
        match suffix {
            Suffix::Field(name) => self.lower_field_access(value, *name),
            Suffix::Bits(_, span) if reading == Reading::Verbatim => {
                Err(Problem::error(*span, "a bit range cannot follow `#` directly")
                    .help("wrap the value in `!cast<string>(...)`"))
            }
            Suffix::Bits(ranges, span) => self.lower_bit_range(value, ranges, *span),
            Suffix::Slice { ranges, trailing_comma, span } => {
                self.lower_slice(value, ranges, *trailing_comma, *span)
            }
        }
    }

    fn lower_field_access(&mut self, value: ValueId, written: Identifier) -> Evaluated<ValueId> {
        let (name, store) = (self.name(written), &self.store);
        let node = &store.values[value];
        // A def has fields of its own. Of anything else, only its classes are known.
        let records = match &node.kind {
            Kind::Def(def) => std::slice::from_ref(def),
            _ => store
                .types
                .classes(node.ty)
                .ok_or_else(|| self.expected("a record before `.`", value, written.span))?,
        };
        for &record in records {
            if let Some(slot) = store.slot_of(record, name) {
                let ty = store.fields_of(record)[slot].ty;
                observe!(self.mention_field(record, name, written.span));
                return self.apply(Kind::FieldOf(name), ty, &[value], written.span);
            }
        }
        let mut fields = Vec::new();
        for &record in records {
            for field in store.fields_of(record) {
                fields.push(field.name);
            }
        }
        let what = format!("`{}` has no field", store.describe(value));
        Err(self.unknown(&what, name, written.span, &mut fields.into_iter()))
    }

    fn lower_bit_range(
        &mut self,
        value: ValueId,
        ranges: &[Range],
        span: Span,
    ) -> Evaluated<ValueId> {
        let width = match self.store.values[value].kind {
            Kind::Int => 64,
            _ => self.store.types.width(self.type_of(value)).ok_or_else(|| {
                self.expected("`bits` or a known `int` before a bit range", value, span)
            })?,
        };
        let mut bits = Vec::new();
        for index in self.constant_ranges(ranges)?.into_iter().rev() {
            if index >= width {
                return Err(self.no_such_bit(value, index, span));
            }
            bits.push(self.bit_of(value, index, span)?);
        }
        self.bits(&bits, span)
    }

    /// The numbers that `ranges` list, in the order written.
    pub(in crate::eval) fn constant_ranges(&mut self, ranges: &[Range]) -> Evaluated<Vec<usize>> {
        let mut numbers = Vec::new();
        for range in ranges {
            let first = self.lower(&range.first, None)?;
            self.extend_with_range(&mut numbers, first, range)?;
        }
        Ok(numbers)
    }

    /// `first` is the first value of `range`, already lowered.
    pub(in crate::eval) fn extend_with_range(
        &mut self,
        numbers: &mut Vec<usize>,
        first: ValueId,
        range: &Range,
    ) -> Evaluated<()> {
        let first = self.range_end(first, range.first.span)?;
        let last = match &range.last {
            Some(written) => {
                self.lower(written, None).and_then(|last| self.range_end(last, written.span))?
            }
            None => first,
        };
        self.check_list_length(
            first.abs_diff(last).saturating_add(numbers.len() + 1),
            range.span(),
        )?;
        if first <= last {
            numbers.extend(first..=last)
        } else {
            numbers.extend((last..=first).rev())
        }
        Ok(())
    }

    fn range_end(&self, value: ValueId, span: Span) -> Evaluated<usize> {
        match self.store.values.as_int(value) {
            Some(int) => usize::try_from(int)
                .map_err(|_| Problem::error(span, "a range cannot hold a negative number")),
            None => Err(self.expected("a known `int` in this range", value, span)),
        }
    }

    fn lower_slice(
        &mut self,
        list: ValueId,
        ranges: &[Range],
        trailing_comma: bool,
        span: Span,
    ) -> Evaluated<ValueId> {
        let list_type = self.type_of(list);
        let element = self
            .store
            .types
            .element(list_type)
            .ok_or_else(|| self.expected("a list before `[`", list, span))?;
        let mut pieces = Vec::with_capacity(ranges.len());
        for range in ranges {
            pieces.push(self.lower_slice_piece(range)?);
        }
        if let ([index], false) = (pieces.as_slice(), trailing_comma)
            && self.type_of(*index) == TypeId::INT
        {
            return self.apply(Kind::Element, element, &[list, *index], span);
        }

        let (mut rest, mut indexes) = (pieces.as_slice(), None);
        while let [first, ..] = *rest {
            // Neighbouring single indexes share a list.
            let singles =
                rest.iter().take_while(|&&piece| self.type_of(piece) == TypeId::INT).count();
            let next = if singles > 0 {
                self.list(TypeId::INT_LIST, &rest[..singles], span)?
            } else {
                first
            };
            rest = &rest[singles.max(1)..];
            let concat = Kind::Operation(Operator::ListConcat);
            indexes = Some(match indexes {
                Some(earlier) => self.apply(concat, TypeId::INT_LIST, &[earlier, next], span)?,
                None => next,
            });
        }
        self.apply(Kind::Slice, list_type, &[list, indexes.unwrap_or_default()], span)
    }

    /// An `int` or a `list<int>`.
    fn lower_slice_piece(&mut self, range: &Range) -> Evaluated<ValueId> {
        let first = self.lower(&range.first, None)?;
        let Some(written) = &range.last else {
            let fits = matches!(self.type_of(first), TypeId::INT | TypeId::INT_LIST);
            return if fits {
                Ok(first)
            } else {
                Err(self.expected("`int` or `list<int>` as an index", first, range.first.span))
            };
        };
        let last = self.lower(written, None)?;
        for (end, span) in [(first, range.first.span), (last, written.span)] {
            if self.type_of(end) != TypeId::INT {
                return Err(self.expected("`int` in this range", end, span));
            }
        }
        self.apply(Kind::Interval, TypeId::INT_LIST, &[first, last], range.span())
    }
}
