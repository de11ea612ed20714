//! Which source text a value depends on, for tdgen's own tools. It may change in any release.
//!
//! Evaluation folds `Bytes<32>.Count` to 4 and keeps no trace of how. So this parses the input again,
//! and walks backwards from one field of one record: to the `let` that won, and from there to each
//! argument, default, variable, loop and other record's field that it uses. Of an `!if` it follows only
//! the arm that was taken. The values that steer the walk come from the evaluator itself, which works
//! on a copy of the store. Where one cannot be had, every possibility is followed.
//!
//! `program` has the statements, `scopes` tells what a name means, `values` what it is worth, and
//! `records` and `expressions` do the walk. A plain load pays for none of it.

mod expansions;
mod expressions;
mod program;
mod records;
mod scopes;
mod values;

use std::path::Path;

pub use expansions::Expansion;
use program::Program;
use scopes::Walk;

use super::Evaluator;
use crate::collecting::Collect;
use crate::source::Span;
use crate::{Field, Location, Record, Records, memory};

/// What to find the dependencies of.
#[derive(Clone, Debug)]
pub enum Subject<'a> {
    /// The value of a field or, if any are listed, those of its bits.
    Value(Field<'a>, Vec<usize>),
    /// That the record has the field, and its type.
    Declaration(Field<'a>),
    /// The superclasses of a def.
    Classes(Record<'a>),
    /// That a def was made, and its name.
    Existence(Record<'a>),
}

/// A line from 1, and a byte of that line from 0.
pub type Point = (usize, usize);

/// Some source text.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    /// The file, spelt as it was opened.
    pub path: &'a Path,
    /// Its first byte.
    pub start: Point,
    /// Just past its last.
    pub end: Point,
}

/// What something depends on.
#[derive(Debug)]
pub struct Trace<'a> {
    /// The nearest first.
    pub places: Vec<Place<'a>>,
    /// Whether the steps were enough to find them all.
    pub is_whole: bool,
}

/// Answers questions about one [`Records`].
pub struct Tracer<'a> {
    records: &'a Records,
    program: Program,
    /// The parts of an evaluator that can move between threads.
    state: values::State,
}

impl<'a> Tracer<'a> {
    /// This takes a parse of the input and a copy of the records. `None` if memory is too short.
    pub fn new(records: &'a Records) -> Option<Self> {
        // The tables have room to grow, and an index each.
        if !memory::has_room(records.store.values.bytes_used().saturating_mul(4)) {
            return None;
        }
        let build = || {
            let mut evaluator = Evaluator::new(records.sources.limits, false);
            evaluator.store = records.store.clone();
            evaluator.store.values.forget_memos();
            let program = Program::parse(&records.sources, &mut evaluator)?;
            Some(Tracer { records, program, state: values::State::of(evaluator) })
        };
        memory::with_stack(records.sources.limits.stack_size(), build).ok()?
    }

    /// The text that `subject` depends on. A step looks at one expression or one field.
    pub fn trace(&mut self, subject: &Subject<'a>, most_steps: usize) -> Trace<'a> {
        let sources = &self.records.sources;
        let place = |span: Span| {
            let (path, line, byte) = sources.line_and_byte(span.start)?;
            let (_, last_line, last_byte) =
                sources.line_and_byte(span.end.max(span.start + 1) - 1)?;
            Some(Place { path, start: (line, byte), end: (last_line, last_byte + 1) })
        };
        let (spans, is_whole) = self.walk(|walk| walk.trace(subject, most_steps));
        Trace { places: spans.into_iter().filter_map(place).collect_vec(), is_whole }
    }

    /// Each `defm` that is called `name` or expands the multiclass `name`, if it made a def.
    pub fn expansions(&mut self, name: &str) -> Vec<Expansion<'a>> {
        let records = self.records;
        self.walk(|walk| expansions::named(walk, records, name))
    }

    /// Where the multiclass `name` is defined.
    pub fn multiclass(&self, name: &str) -> Option<Location> {
        let (_, span) = self.program.multiclass(self.state.symbol(name)?)?;
        Some(self.records.sources.locate(span))
    }

    fn walk<T: Default + Send>(&mut self, work: impl FnOnce(&mut Walk) -> T + Send) -> T {
        let Tracer { records, program, state } = self;
        let limits = records.sources.limits;
        let run = || state.lend(limits, |evaluator| work(&mut Walk::new(program, evaluator)));
        memory::here_with_stack(limits.stack_size(), run).unwrap_or_default()
    }
}
