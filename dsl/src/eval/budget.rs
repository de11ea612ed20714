//! Holds evaluation to its [`crate::Limits`]. Values that can be large are made here.

use std::cell::Cell;

use super::expand::{Entry, Loop};
use super::{Evaluated, Evaluator};
use crate::diagnostic::Problem;
use crate::memory::has_room;
use crate::source::Span;
use crate::store::{Kind, Node, RecordData, RecordId, TypeId, ValueId};

#[derive(Default)]
#[cfg_attr(feature = "session", derive(Clone))]
pub(super) struct Budget {
    depth: usize,
    iterations: usize,
    records: usize,
    record_bytes: usize,
    /// Below this use of memory, neither the limit nor the system needs asking again.
    bytes_with_room: Cell<usize>,
    /// All but those of building values, which the store counts.
    steps: Cell<usize>,
}

/// What work costs in steps, of which one is about the time to copy and hash an operand.
pub(super) mod cost {
    pub const VALUE: usize = 24;
    pub const ITERATION: usize = 16;
    pub const RECORD: usize = 500;
    pub const ERROR: usize = 2_000;
    pub const REGEX_MOVE: usize = 48;
    pub const PRINTED_BYTE: usize = 4;
    /// For an element that is looked up, hashed or spelt.
    pub const LOOKUP: usize = 8;
    /// For a name that is weighed as a suggestion.
    pub const CANDIDATE: usize = 50;
}

/// What unrolling a loop takes.
struct LoopWork {
    iterations: usize,
    records: usize,
}

/// Offsets into the store are 32 bits wide.
const MOST_MEGABYTES: usize = 3 << 10;

#[inline]
fn at_most(amount: usize, limit: usize, span: Span, what: &str, name: &str) -> Evaluated<()> {
    if amount <= limit { Ok(()) } else { Err(Problem::over_limit(span, what, name, limit)) }
}

impl Evaluator {
    /// Runs `work` one level deeper.
    #[inline(always)]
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

    /// Counts work where it cannot be stopped. The next [`spend`](Self::spend) does that.
    #[inline(always)]
    pub(super) fn count_steps(&self, steps: usize) {
        self.budget.steps.set(self.budget.steps.get().saturating_add(steps));
    }

    /// Bounds the time of work that takes no memory, such as building one long list again and again.
    #[inline]
    pub(super) fn spend(&self, steps: usize, span: Span) -> Evaluated<()> {
        self.count_steps(steps);
        let what = "evaluation takes too many steps";
        at_most(self.steps_taken(), self.limits.steps, span, what, "steps")
    }

    #[inline(always)]
    pub(super) fn steps_taken(&self) -> usize {
        self.budget.steps.get().saturating_add(self.store.values.extent_built())
    }

    pub(super) fn steps_left(&self) -> usize {
        self.limits.steps.saturating_sub(self.budget.steps.get())
    }

    pub(super) fn count_iteration(&mut self, span: Span) -> Evaluated<()> {
        self.count_steps(cost::ITERATION);
        self.budget.iterations += 1;
        self.check_iterations(0, span)?;
        // A turn that makes nothing checked itself takes only a few bytes.
        const TURNS_BETWEEN_CHECKS: usize = 16;
        match self.budget.iterations % TURNS_BETWEEN_CHECKS {
            0 => self.check_memory(0, span),
            _ => Ok(()),
        }
    }

    /// Refuses a loop at once if its known lists alone would take it past a limit.
    pub(super) fn check_loop_ahead(&self, looped: &Loop) -> Evaluated<()> {
        let least = self.least_work(looped);
        self.check_iterations(least.iterations, looped.span)?;
        self.check_records(least.records, looped.span)
    }

    fn least_work(&self, looped: &Loop) -> LoopWork {
        let Some(turns) = self.store.values.operands_if(Kind::List, looped.list) else {
            return LoopWork { iterations: 0, records: 0 };
        };
        let mut in_one_turn = LoopWork { iterations: 1, records: 0 };
        for entry in &looped.body {
            let inner = match entry {
                Entry::Def(_) => LoopWork { iterations: 0, records: 1 },
                Entry::Check(_) => continue,
                Entry::Loop(inner) => self.least_work(inner),
            };
            in_one_turn.iterations = in_one_turn.iterations.saturating_add(inner.iterations);
            in_one_turn.records = in_one_turn.records.saturating_add(inner.records);
        }
        LoopWork {
            iterations: in_one_turn.iterations.saturating_mul(turns.len()),
            records: in_one_turn.records.saturating_mul(turns.len()),
        }
    }

    fn check_iterations(&self, coming: usize, span: Span) -> Evaluated<()> {
        let count = self.budget.iterations.saturating_add(coming);
        at_most(count, self.limits.iterations, span, "loops run too many times", "iterations")
    }

    fn check_records(&self, coming: usize, span: Span) -> Evaluated<()> {
        let count = self.budget.records.saturating_add(coming);
        at_most(count, self.limits.records, span, "there are too many records", "records")
    }

    /// Counts a new record, or a copy of one, with this many fields and checks.
    pub(super) fn count_record(&mut self, record: &RecordData, span: Span) -> Evaluated<()> {
        self.budget.records += 1;
        self.count_steps(cost::RECORD);
        self.check_records(0, span)?;
        self.count_bytes(record.bytes_used(), span)
    }

    /// Call before `record` inherits from `class`. Shared ancestors double with each diamond.
    pub(super) fn check_inheriting(
        &self,
        record: RecordId,
        class: RecordId,
        span: Span,
    ) -> Evaluated<()> {
        let records = &self.store.records;
        let count = |&parent: &RecordId| records.ancestors_of_class(parent).len() + 1;
        let superclasses = records.parents_of(record).iter().chain([&class]).map(count).sum();
        let what = "this record has too many superclasses";
        at_most(superclasses, self.limits.recursion, span, what, "recursion")?;
        self.count_steps(cost::VALUE + superclasses);
        self.check_memory(size_of_val(records[class].checks.all()), span)
    }

    pub(super) fn count_bytes(&mut self, bytes: usize, span: Span) -> Evaluated<()> {
        self.budget.record_bytes += bytes;
        self.check_memory(0, span)
    }

    pub(super) fn check_memory(&self, coming: usize, span: Span) -> Evaluated<()> {
        observe!(self.check_not_interrupted(span)?);
        let store = &self.store;
        let used = store.values.bytes_used()
            + store.layouts.bytes_used()
            + store.origins.bytes_used()
            + store.records.bytes_of_parents()
            + size_of_val(store.occurrences.as_slice())
            + self.budget.record_bytes;
        if used.saturating_add(coming) >= self.budget.bytes_with_room.get() {
            self.make_sure_of_room(used, coming, span)?;
        }
        self.spend(0, span)
    }

    /// Checks the limit, and that the system has the memory for the next stretch of work.
    #[cold]
    fn make_sure_of_room(&self, used: usize, coming: usize, span: Span) -> Evaluated<()> {
        const STRETCH: usize = 4 << 20;
        let (total, limit) =
            (used.saturating_add(coming), self.limits.megabytes.min(MOST_MEGABYTES));
        at_most(total >> 20, limit, span, "the records need too many megabytes", "megabytes")?;
        // Any of the store's lists may double, and a value is built in a buffer that doubles too.
        let in_lists =
            used - self.budget.record_bytes + self.budget.records * size_of::<RecordData>();
        if total >= STRETCH && !has_room(in_lists.saturating_add(coming.saturating_mul(4))) {
            return Err(Problem::out_of_memory(span, "the records need", total >> 20));
        }
        let over_limit = (limit + 1) << 20;
        self.budget.bytes_with_room.set(over_limit.min(total.saturating_add(STRETCH)));
        Ok(())
    }

    /// A small value takes about what the expression for it does. Those can only pile up through
    /// statements, records and loops, each of which checks.
    #[inline]
    fn check_room_for_value(&self, bytes: usize, span: Span) -> Evaluated<()> {
        const SMALL: usize = 128;
        if bytes <= SMALL { Ok(()) } else { self.check_memory(bytes, span) }
    }

    /// Call before building a list or a dag.
    #[inline]
    pub(super) fn check_list_length(&self, length: usize, span: Span) -> Evaluated<()> {
        at_most(
            length,
            self.limits.list_length,
            span,
            "this list has too many elements",
            "list_length",
        )?;
        self.check_room_for_value(length.saturating_mul(size_of::<ValueId>()), span)
    }

    /// Call before making each number of a range a value.
    pub(super) fn check_range_length(&self, length: usize, span: Span) -> Evaluated<()> {
        self.check_list_length(length, span)?;
        self.check_room_for_value(length * size_of::<Node>(), span)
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
        self.check_room_for_value(length, span)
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

    /// Like [`list`](Self::list), for the operands on the stack from `start` on.
    pub(super) fn list_on_stack(
        &mut self,
        ty: TypeId,
        start: usize,
        span: Span,
    ) -> Evaluated<ValueId> {
        self.check_list_length(self.operands.len() - start, span)?;
        Ok(self.store.values.compound(Kind::List, ty, &self.operands[start..], span))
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
