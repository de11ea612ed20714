//! Points an error at the right one of several places where one expression is written.
//!
//! Equal values are stored once, with one place. The others are kept here, and only an error looks
//! at them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Evaluator;
use super::budget::cost;
use crate::diagnostic::Problem;
use crate::source::Span;
use crate::store::RecordId;

/// Positions whose expressions have had the same value.
#[derive(Default)]
pub(super) struct Twins {
    pairs: FxHashSet<(u32, u32)>,
    neighbours: FxHashMap<u32, Vec<u32>>,
}

impl Twins {
    #[inline]
    pub fn add(&mut self, first: Span, second: Span) {
        let (first, second) = (first.start, second.start);
        if first != second && self.pairs.insert((first, second)) {
            self.neighbours.entry(first).or_default().push(second);
            self.neighbours.entry(second).or_default().push(first);
        }
    }

    pub fn bytes_used(&self) -> usize {
        const BYTES_PER_PAIR: usize = 64;
        self.pairs.len() * BYTES_PER_PAIR
    }

    /// `position`, its twins, theirs, and so on.
    fn family_of(&self, position: u32) -> Vec<u32> {
        let (mut family, mut seen) = (vec![position], FxHashSet::from_iter([position]));
        for index in 0.. {
            let Some(member) = family.get(index) else { break };
            let neighbours = self.neighbours.get(member).into_iter().flatten();
            family.extend(neighbours.filter(|&&other| seen.insert(other)));
        }
        family
    }
}

impl Evaluator {
    /// Moves an error from a value of `record` to the twin that is nearest to `setting`, where that
    /// value was set, or to a statement that made the record.
    #[cold]
    pub(super) fn placed_in(
        &self,
        mut problem: Box<Problem>,
        record: RecordId,
        setting: Span,
    ) -> Box<Problem> {
        // The innermost record knows best.
        if std::mem::replace(&mut problem.is_placed, true) {
            return problem;
        }
        let steps = self.store.origins.steps(self.store.records[record].origin);
        let anchors: Vec<_> = steps.map(|step| step.span).chain([setting]).collect();
        let family = self.twins.family_of(problem.span.start);
        self.count_steps(family.len() * (anchors.len() + cost::LOOKUP));
        // A value mostly follows its field or its def, but a `defvar` stands before them.
        let distance = |position: u32, anchor: &Span| {
            u64::from(position.abs_diff(anchor.start)) * if position < anchor.start { 8 } else { 1 }
        };
        let nearest = family
            .into_iter()
            .min_by_key(|&position| anchors.iter().map(|anchor| distance(position, anchor)).min());
        if let Some(position) = nearest.filter(|&position| position != problem.span.start) {
            problem.span = Span::token(position);
        }
        problem
    }
}
