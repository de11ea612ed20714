//! Holds evaluation to its [`crate::Limits`]. Values that can be large are made here.

use super::{Evaluated, Evaluator};
use crate::diagnostic::Problem;
use crate::source::Span;
use crate::store::{Kind, RecordData, TypeId, ValueId};

#[derive(Default)]
pub(super) struct Budget {
    depth: usize,
    iterations: usize,
    records: usize,
    record_bytes: usize,
}

/// Offsets into the store are 32 bits wide.
const MOST_MEGABYTES: usize = 3 << 10;

fn at_most(amount: usize, limit: usize, span: Span, what: &str, name: &str) -> Evaluated<()> {
    if amount <= limit { Ok(()) } else { Err(Problem::over_limit(span, what, name, limit)) }
}

impl Evaluator {
    /// Runs `work` one level deeper.
    #[inline]
    pub(super) fn deeper<T>(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Self) -> Evaluated<T>,
    ) -> Evaluated<T> {
        if self.budget.depth >= self.limits.recursion {
            return Err(self.too_deep(span));
        }
        self.budget.depth += 1;
        let result = work(self);
        self.budget.depth -= 1;
        result
    }

    #[cold]
    fn too_deep(&self, span: Span) -> Box<Problem> {
        Problem::over_limit(span, "evaluation goes too deep", "recursion", self.limits.recursion)
            .help("only an `!if` on a template argument stops a recursion: `!cond` evaluates every arm")
    }

    pub(super) fn count_iteration(&mut self, span: Span) -> Evaluated<()> {
        self.budget.iterations += 1;
        at_most(
            self.budget.iterations,
            self.limits.iterations,
            span,
            "loops run too many times",
            "iterations",
        )?;
        self.check_memory(0, span)
    }

    /// Counts a new record, or a copy of one, with this many fields and checks.
    pub(super) fn count_record(&mut self, record: &RecordData, span: Span) -> Evaluated<()> {
        self.budget.records += 1;
        at_most(
            self.budget.records,
            self.limits.records,
            span,
            "there are too many records",
            "records",
        )?;
        self.count_bytes(
            size_of::<RecordData>()
                + size_of_val(record.values.as_slice())
                + size_of_val(record.checks.as_slice()),
            span,
        )
    }

    pub(super) fn count_bytes(&mut self, bytes: usize, span: Span) -> Evaluated<()> {
        self.budget.record_bytes += bytes;
        self.check_memory(0, span)
    }

    fn check_memory(&self, coming: usize, span: Span) -> Evaluated<()> {
        let store = &self.store;
        let used = store.values.bytes_used()
            + store.layouts.bytes_used()
            + store.origins.bytes_used()
            + self.budget.record_bytes;
        let limit = self.limits.megabytes.min(MOST_MEGABYTES);
        at_most(
            used.saturating_add(coming) >> 20,
            limit,
            span,
            "the records need too many megabytes",
            "megabytes",
        )
    }

    /// Call before building a list or a dag.
    pub(super) fn check_list_length(&self, length: usize, span: Span) -> Evaluated<()> {
        at_most(
            length,
            self.limits.list_length,
            span,
            "this list has too many elements",
            "list_length",
        )?;
        self.check_memory(length.saturating_mul(size_of::<ValueId>()), span)
    }

    /// Call before building a string.
    pub(super) fn check_string_length(&self, length: usize, span: Span) -> Evaluated<()> {
        at_most(
            length,
            self.limits.string_length,
            span,
            "this string has too many bytes",
            "string_length",
        )?;
        self.check_memory(length, span)
    }

    pub(super) fn bits_type(&mut self, width: usize, span: Span) -> Evaluated<TypeId> {
        at_most(width, self.limits.bits_width, span, "this has too many bits", "bits_width")?;
        self.check_memory(0, span)?;
        Ok(self.store.types.bits(width))
    }

    pub(super) fn list_type(&mut self, element: TypeId, span: Span) -> Evaluated<TypeId> {
        at_most(
            self.store.types.peel(element).0 + 1,
            self.limits.nesting,
            span,
            "lists nest too deeply",
            "nesting",
        )?;
        Ok(self.store.types.list_of(element))
    }

    /// A list of type `ty`, which is a list type.
    pub(super) fn list(
        &mut self,
        ty: TypeId,
        elements: &[ValueId],
        span: Span,
    ) -> Evaluated<ValueId> {
        self.check_list_length(elements.len(), span)?;
        Ok(self.store.values.compound(Kind::List, ty, elements, span))
    }

    /// `parts` are the operator and the arguments, each followed by its label.
    pub(super) fn dag(&mut self, parts: &[ValueId], span: Span) -> Evaluated<ValueId> {
        self.check_list_length(parts.len() / 2 - 1, span)?;
        Ok(self.store.values.compound(Kind::Dag, TypeId::DAG, parts, span))
    }

    pub(super) fn bits(
        &mut self,
        least_significant_first: &[ValueId],
        span: Span,
    ) -> Evaluated<ValueId> {
        let ty = self.bits_type(least_significant_first.len(), span)?;
        Ok(self.store.values.compound(Kind::Bits, ty, least_significant_first, span))
    }

    pub(super) fn string(&mut self, text: &[u8], is_code: bool, span: Span) -> Evaluated<ValueId> {
        self.check_string_length(text.len(), span)?;
        Ok(self.store.values.string(text, is_code))
    }
}
