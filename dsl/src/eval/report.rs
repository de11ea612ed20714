//! Collects problems, so that one run shows the independent ones and none that merely follows.

use rustc_hash::FxHashSet;

use super::{Evaluated, Evaluator};
use crate::Severity;
use crate::diagnostic::{Problem, Reach};
use crate::source::Span;
use crate::store::{Kind, OriginId, Step, StepKind, Symbol, TypeId, ValueId};
use crate::syntax::Operator;

#[derive(Default)]
pub(super) struct Report {
    problems: Vec<Problem>,
    /// A loop or a multiclass repeats a mistake, but there is only one place to fix it.
    places: FxHashSet<(Span, Severity)>,
    error_count: usize,
    /// All errors, shown or not.
    failures: usize,
    /// What failed statements would have defined.
    lost_names: FxHashSet<Symbol>,
    /// How the names start of the defs that a failed `defm` or loop would have made.
    lost_prefixes: Vec<Vec<u8>>,
}

impl Report {
    const MOST_ERRORS: usize = 20;

    pub fn add(&mut self, problem: Problem) {
        self.failures += usize::from(problem.severity == Severity::Error);
        let is_new = problem.severity == Severity::Note
            || self.places.insert((problem.span, problem.severity));
        // An echo is shown if nothing else was, so that no failure is ever silent.
        if is_new && (problem.reach != Reach::Echo || self.error_count == 0) {
            self.error_count += usize::from(problem.severity == Severity::Error);
            self.problems.push(problem);
        }
    }

    pub fn failures(&self) -> usize {
        self.failures
    }

    pub fn lose_name(&mut self, name: Symbol) {
        self.lost_names.insert(name);
    }

    pub fn into_problems(self) -> Vec<Problem> {
        self.problems
    }
}

impl Evaluator {
    /// Notes an error and carries on, unless evaluation has to stop.
    pub(super) fn recover(&mut self, result: Evaluated<()>) -> Evaluated<()> {
        let Err(problem) = result else { return Ok(()) };
        if problem.reach == Reach::Fatal {
            return Err(problem);
        }
        if self.report.error_count + 1 >= Report::MOST_ERRORS && problem.reach != Reach::Echo {
            return Err(problem
                .note(format!("stopping after {} errors", Report::MOST_ERRORS))
                .reaching(Reach::Fatal));
        }
        self.report.add(*problem);
        Ok(())
    }

    pub(super) fn warn(&mut self, span: Span, message: String) {
        self.report.add(*Problem::new(Severity::Warning, span, message));
    }

    /// Notes that the def, or in a loop the defs, called `name` were not made.
    pub(super) fn lose_def(&mut self, name: ValueId) {
        match self.store.values.symbol_spelt_by(name) {
            Some(name) => self.report.lose_name(name),
            // The whole multiclass is lost, which covers its defs.
            None if self.open_multiclass.is_some() => {}
            None => self.lose_defs(name),
        }
    }

    /// Notes that the defs whose names start like `name` were not made.
    pub(super) fn lose_defs(&mut self, mut name: ValueId) {
        let values = &self.store.values;
        while let Some([first, _]) = values.operands_if(Kind::Operation(Operator::StrConcat), name)
        {
            name = *first;
        }
        if !matches!(values[name].kind, Kind::AnonymousName(_)) {
            let prefix = values.bytes(name).to_vec();
            if self.report.lost_prefixes.last() != Some(&prefix) {
                self.report.lost_prefixes.push(prefix);
            }
        }
    }

    /// Fails quietly if the statement that defines `name` failed.
    pub(super) fn check_not_lost(&self, name: Symbol, span: Span) -> Evaluated<()> {
        if !self.report.lost_names.is_empty() && self.report.lost_names.contains(&name) {
            return Err(Problem::error(span, format!("`{}` has errors", self.spell(name)))
                .reaching(Reach::Echo));
        }
        Ok(())
    }

    /// The error for a `what` that does not exist, with the likeliest of `candidates`.
    pub(super) fn unknown(
        &self,
        what: &str,
        name: Symbol,
        span: Span,
        candidates: impl Iterator<Item = Symbol>,
    ) -> Box<Problem> {
        if let Err(echo) = self.check_not_lost(name, span) {
            return echo;
        }
        let candidates = candidates.filter_map(|candidate| {
            str::from_utf8(self.store.values.bytes(candidate.value())).ok()
        });
        Problem::error(span, format!("{what} `{}`", self.spell(name)))
            .suggest(&self.spell(name), candidates)
    }

    /// Like [`unknown`](Self::unknown), for a name that a def could have had.
    pub(super) fn unknown_def(
        &self,
        what: &str,
        name: Symbol,
        span: Span,
        candidates: impl Iterator<Item = Symbol>,
    ) -> Box<Problem> {
        let text = self.store.values.bytes(name.value());
        if self.report.lost_prefixes.iter().any(|prefix| text.starts_with(prefix)) {
            return Problem::error(span, format!("{what} `{}`", self.spell(name)))
                .reaching(Reach::Echo);
        }
        self.unknown(what, name, span, candidates.chain(self.store.defs.keys().copied()))
    }

    /// A value with its type, for a message.
    pub(super) fn describe_typed(&self, value: ValueId) -> String {
        match self.type_of(value) {
            TypeId::UNTYPED => "`?`".to_owned(),
            TypeId::ANY_RECORD => {
                format!("the record `{}`, which has no class", self.store.describe(value))
            }
            ty => {
                format!("`{}` of type `{}`", self.store.describe(value), self.store.type_name(ty))
            }
        }
    }

    /// The error for a value that stands where `wanted` is needed.
    pub(super) fn expected(&self, wanted: &str, found: ValueId, span: Span) -> Box<Problem> {
        Problem::error(span, format!("expected {wanted}, found {}", self.describe_typed(found)))
    }

    /// Adds how the record of `origin` came to be.
    pub(super) fn trace_origin(&self, problem: Box<Problem>, origin: OriginId) -> Box<Problem> {
        self.trace_steps(problem, self.store.origins.steps(origin))
    }

    pub(super) fn trace_steps<'a>(
        &self,
        mut problem: Box<Problem>,
        steps: impl Iterator<Item = &'a Step>,
    ) -> Box<Problem> {
        for step in steps {
            if step.kind != StepKind::If && step.span.start != problem.span.start {
                problem = problem.note_at(step.span, self.store.describe_step(step));
            }
        }
        problem
    }
}
