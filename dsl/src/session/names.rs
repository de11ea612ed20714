//! Which name is written where, and which defs a statement has made.

use std::ops::{Range, RangeInclusive};
use std::path::Path;

use super::{Meaning, NameKind, Session};
use crate::collecting::Collect;
use crate::eval::mentions::MentionData;
use crate::syntax::Operator;
use crate::{Record, Records, Value};

/// Each bang operator without its `!`, and how many operands it takes.
pub fn operators() -> impl Iterator<Item = (&'static str, RangeInclusive<usize>)> {
    let operators = Operator::NAMES.iter().filter_map(|name| Operator::from_name(name));
    operators.map(|operator| (operator.name(), operator.operand_count()))
}

/// A byte of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place<'a> {
    /// Spelt as it was opened.
    pub path: &'a Path,
    /// From the start of the file.
    pub offset: usize,
}

/// One name in the source, as the evaluator understood it.
#[derive(Clone, Copy)]
pub struct Mention<'a> {
    records: &'a Records,
    data: &'a MentionData,
}

impl<'a> Mention<'a> {
    /// The name.
    pub fn name(self) -> &'a str {
        self.records.text(self.data.meaning.name.value())
    }

    /// What it stands for.
    pub fn kind(self) -> NameKind {
        self.data.meaning.kind
    }

    /// Which one of that kind.
    pub fn meaning(self) -> Meaning {
        self.data.meaning
    }

    /// Whether it is declared here. A class or a field can be declared more than once.
    pub fn is_declaration(self) -> bool {
        self.data.is_declaration
    }

    /// Where it starts.
    pub fn place(self) -> Place<'a> {
        place(self.records, self.data.position)
    }

    /// The first declaration of a field, a parameter or a variable.
    pub fn declared_at(self) -> Option<Place<'a>> {
        Some(place(self.records, self.data.meaning.declared_at?))
    }

    /// What it gives in an expression. Inside a class or a multiclass, that may hold variables.
    pub fn value(self) -> Value<'a> {
        self.records.value(self.data.value)
    }
}

fn place(records: &Records, position: u32) -> Place<'_> {
    match records.sources.file_and_offset(position) {
        Some((file, offset)) => Place { path: &file.path, offset },
        None => Place { path: Path::new(""), offset: 0 },
    }
}

impl Session {
    /// Every mention, in the order of evaluation.
    pub fn mentions(&self) -> impl DoubleEndedIterator<Item = Mention<'_>> {
        self.evaluator.mentions().iter().map(|data| Mention { records: &self.records, data })
    }

    /// Those of anything called `name`.
    pub fn mentions_named(
        &self,
        name: &str,
    ) -> impl DoubleEndedIterator<Item = Mention<'_>> + use<'_> {
        let symbol = self.records.symbol(name);
        self.mentions().filter(move |mention| Some(mention.data.meaning.name) == symbol)
    }

    /// Those that start within some bytes of a file. One place has several if the file is included
    /// twice, or if a `let` sets fields of different classes.
    pub fn mentions_in(&self, path: &Path, bytes: Range<usize>) -> Vec<Mention<'_>> {
        let ranges = self.positions_of(path, bytes);
        self.mentions()
            .filter(|it| ranges.iter().any(|range| range.contains(&it.data.position)))
            .collect_vec()
    }

    /// The defs with one of their [origins](Record::origins) within some bytes of a file, in the order
    /// of their making. Classes used as values are left out.
    pub fn defs_made_in(&self, path: &Path, bytes: Range<usize>) -> Vec<Record<'_>> {
        let (store, ranges) = (&self.records.store, self.positions_of(path, bytes));
        let mut defs = Vec::new();
        for &def in &store.defs {
            let mut steps = store.origins.unordered_steps(store.records[def].origin);
            if steps.any(|step| ranges.iter().any(|range| range.contains(&step.span.start)))
                && !store.is_class_value(def)
            {
                defs.push(self.records.record(def));
            }
        }
        defs
    }

    /// The place of an [`Origin::position`](crate::Origin::position).
    pub fn place(&self, position: u32) -> Place<'_> {
        place(&self.records, position)
    }

    /// The positions of each inclusion of a file.
    pub(super) fn ranges_of(&self, path: &Path) -> Vec<Range<u32>> {
        let sources = &self.records.sources;
        sources.ranges_of(path, sources.inclusion_count()).collect_vec()
    }

    fn positions_of(&self, path: &Path, bytes: Range<usize>) -> Vec<Range<u32>> {
        let narrowed = |file: Range<u32>| {
            let at = |offset: usize| file.start + offset.min(file.len()) as u32;
            at(bytes.start)..at(bytes.end)
        };
        self.ranges_of(path).into_iter().map(narrowed).collect_vec()
    }
}
