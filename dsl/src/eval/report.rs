//! Collects problems, so that one run shows the independent ones and none that merely follows.
//!
//! A name is *lost* if the statement that was to define it has failed. An error about a lost name is
//! an *echo* of that failure.

use rustc_hash::FxHashSet;

use super::budget::cost;
use super::{Evaluated, Evaluator};
use crate::Severity;
use crate::diagnostic::{Problem, Reach};
use crate::source::Span;
use crate::store::{Kind, OriginId, Step, StepKind, Symbol, TypeId, ValueId};
use crate::syntax::Operator;

#[derive(Default)]
#[cfg_attr(feature = "session", derive(Clone))]
pub(super) struct Report {
    pub problems: Vec<Problem>,
    /// A loop or a multiclass repeats a mistake, but there is only one place to fix it.
    places: FxHashSet<(Span, Severity)>,
    error_count: usize,
    /// All errors, shown or not.
    failures: usize,
    /// What failed statements would have defined.
    lost_names: FxHashSet<Symbol>,
    /// Those of them that were to be defs.
    lost_defs: Vec<Symbol>,
    /// The words of the statements that could not be parsed.
    lost_words: FxHashSet<Vec<u8>>,
    /// How the names start of the defs that a failed `defm` or loop would have made.
    lost_prefixes: FxHashSet<Vec<u8>>,
}

impl Report {
    const MOST_ERRORS: usize = 20;
    const LONGEST_PREFIX: usize = 100;

    pub fn add(&mut self, problem: Problem) {
        let is_error = problem.severity == Severity::Error;
        if is_error {
            self.failures += 1;
        }
        let is_dump = problem.severity == Severity::Note;
        if !is_dump && !self.places.insert((problem.span, problem.severity)) {
            return;
        }
        // An echo is shown if nothing else was, so that no failure is ever silent.
        if problem.reach == Reach::Echo && self.error_count > 0 {
            return;
        }
        if is_error {
            self.error_count += 1;
        }
        self.problems.push(problem);
    }

    /// For the problem that ends the run. It is shown even where an error is already, and not
    /// under all the `dump`s of a runaway loop.
    pub fn add_last(&mut self, problem: Problem) {
        const MOST_NOTES: usize = 100;
        let mut notes = 0_usize;
        for earlier in std::mem::take(&mut self.problems) {
            if earlier.severity == Severity::Note {
                notes += 1;
                if notes > MOST_NOTES {
                    continue;
                }
            }
            self.problems.push(earlier);
        }
        self.failures += 1;
        self.problems.push(match notes.saturating_sub(MOST_NOTES) {
            0 => problem,
            more => *Box::new(problem).note(format!("{more} more dumps are not shown")),
        });
    }

    pub fn failures(&self) -> usize {
        self.failures
    }

    fn has_error_at(&self, span: Span) -> bool {
        self.places.contains(&(span, Severity::Error))
    }

    pub fn lose_name(&mut self, name: Symbol) {
        self.lost_names.insert(name);
    }

    pub fn lose_words(&mut self, words: &[Vec<u8>]) {
        // These paste names together, so any def may have been theirs.
        if words.iter().any(|word| matches!(&word[..], b"defm" | b"foreach")) {
            self.lose_prefix(b"");
        }
        self.lost_words.extend(words.iter().cloned());
    }

    fn lose_prefix(&mut self, prefix: &[u8]) {
        self.lost_prefixes.insert(prefix[..prefix.len().min(Self::LONGEST_PREFIX)].to_vec());
    }
}

impl Evaluator {
    /// Notes an error and carries on, unless evaluation has to stop.
    pub(super) fn recover(&mut self, result: Evaluated<()>) -> Evaluated<()> {
        let Err(problem) = result else { return Ok(()) };
        if problem.reach == Reach::Fatal {
            return Err(problem);
        }
        self.count_steps(cost::ERROR);
        self.check_memory(0, problem.span)?;
        let is_new = problem.reach != Reach::Echo && !self.report.has_error_at(problem.span);
        if is_new && self.report.error_count + 1 >= Report::MOST_ERRORS {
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
            Some(name) => {
                self.report.lose_name(name);
                self.report.lost_defs.push(name);
            }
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
            self.report.lose_prefix(values.bytes(name));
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
        candidates: &mut dyn Iterator<Item = Symbol>,
    ) -> Box<Problem> {
        if let Err(echo) = self.check_not_lost(name, span) {
            return echo;
        }
        let problem = Problem::error(span, format!("{what} `{}`", self.spell(name)));
        if self.report.lost_words.contains(self.store.values.bytes(name.value())) {
            return problem.reaching(Reach::Echo);
        }
        // A loop can repeat the mistake for each of thousands of defs, and only the first is shown.
        if self.report.has_error_at(span) {
            return problem;
        }
        let candidates = candidates.filter_map(|candidate| {
            self.count_steps(cost::CANDIDATE);
            str::from_utf8(self.store.values.bytes(candidate.value())).ok()
        });
        problem.suggest(&self.spell(name), candidates)
    }

    /// Like [`unknown`](Self::unknown), for a name that a def could have had.
    pub(super) fn unknown_def(
        &self,
        what: &str,
        name: Symbol,
        span: Span,
        candidates: &mut dyn Iterator<Item = Symbol>,
    ) -> Box<Problem> {
        let text = self.store.values.bytes(name.value());
        let prefixes = &self.report.lost_prefixes;
        if (0..=text.len().min(Report::LONGEST_PREFIX)).any(|end| prefixes.contains(&text[..end])) {
            return Problem::error(span, format!("{what} `{}`", self.spell(name)))
                .reaching(Reach::Echo);
        }
        let name_of = |&def| self.store.values.find_symbol(self.store.name_of(def));
        let defs = self.store.defs.iter().filter_map(name_of);
        let mut problem = self.unknown(what, name, span, &mut candidates.chain(defs));
        problem.missing_def = Some(text.to_vec());
        problem
    }

    /// Ends the report. Only now is it known which missing defs merely came too late.
    pub(super) fn take_problems(&mut self) -> Vec<Problem> {
        let report = std::mem::take(&mut self.report);
        let came_later = |text: &[u8]| {
            let is_it = |name: ValueId| self.store.values.as_bytes(name) == Some(text);
            report.lost_defs.iter().any(|name| is_it(name.value()))
                || self.store.defs.iter().any(|&def| is_it(self.store.records[def].name))
        };
        let mut problems = Vec::new();
        for problem in report.problems {
            problems.push(match problem.missing_def.as_deref() {
                Some(name) if problem.reach != Reach::Echo && came_later(name) => {
                    let name = String::from_utf8_lossy(name).into_owned();
                    *explain_forward_reference(Box::new(problem), &name)
                }
                _ => problem,
            });
        }
        problems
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

fn explain_forward_reference(problem: Box<Problem>, name: &str) -> Box<Problem> {
    problem.without_help().help(format!("`{name}` is defined later, so move it up")).help(format!(
        "if the two refer to one another, keep the name in a `string` field, as \"{name}\"; \
         `--reference Class.Field` makes that a variant in Rust"
    ))
}
