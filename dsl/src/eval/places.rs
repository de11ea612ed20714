//! Notes where values are written, and so points an error at the right copy of an expression.

use super::budget::cost;
use super::{Evaluated, Evaluator};
use crate::diagnostic::{Problem, Reach};
use crate::source::Span;
use crate::store::{Occurrence, RecordId, TypeId, ValueId};
use crate::syntax::ast::Expr;

/// The part of a record in which an error arose.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Field { slot: usize },
    Check(Span),
}

impl Evaluator {
    #[inline]
    pub(super) fn note_occurrence(&mut self, value: ValueId, span: Span) {
        let occurrence = Occurrence { value, position: span.start, context: self.context };
        self.store.occurrences.push(occurrence);
    }

    /// Lowers the expression of the declaration, `let` or check at `setting`.
    pub(super) fn lower_setting(
        &mut self,
        setting: Span,
        expr: &Expr,
        hint: Option<TypeId>,
    ) -> Evaluated<ValueId> {
        self.context.setting = setting.start;
        let value = self.lower(expr, hint);
        self.context.setting = 0;
        value
    }

    /// A value that fails gives the place of some expression that is equal to it. This moves the
    /// error to the one that `record` has. `coming_parent` is a class that it is inheriting from.
    #[cold]
    pub(super) fn placed_in(
        &self,
        mut problem: Box<Problem>,
        record: RecordId,
        coming_parent: Option<RecordId>,
        part: Part,
    ) -> Box<Problem> {
        /// Each search reads every occurrence. By now a mistake is just being repeated.
        const MOST_SEARCHES: usize = 1_000;
        // The innermost record knows best.
        if std::mem::replace(&mut problem.is_placed, true) {
            return problem;
        }
        if self.report.failures() > MOST_SEARCHES && problem.reach != Reach::Fatal {
            return problem.reaching(Reach::Echo);
        }
        self.count_steps(cost::ERROR + self.store.occurrences.len());
        let setting = match part {
            Part::Check(span) => span,
            Part::Field { slot } => {
                let field = self.store.fields_of(record)[slot].name;
                let parent = coming_parent.filter(|&it| self.store.slot_of(it, field).is_some());
                self.store.field_span(parent.unwrap_or(record), field)
            }
        };
        let provenance = self.store.provenance(record, coming_parent, setting);
        if let Some(position) = self.store.place_of_expression(problem.span.start, &provenance)
            && position != problem.span.start
        {
            problem.span = Span::token(position);
        }
        problem
    }
}
