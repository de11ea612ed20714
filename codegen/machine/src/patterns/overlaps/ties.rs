//! Finds the forms of equal rank that can match together, and give different results.
//!
//! Their [cases](super::cases) are [cut](super::cuts) into parts for as long as that spares pairs.
//! Most of the pairs that remain are ties.

use std::ops::ControlFlow;

use tdgen_dsl::collecting::Collect;

use super::cases::{self, Case};
use super::cuts::Cut;
use super::exclusion::Exclusions;
use super::facts::Facts;
use crate::interner::Interner;

const MOST_CUTS: usize = 32;

/// Two forms of one rank and of different defs, which can match together and give different results.
#[derive(Clone, Copy)]
pub(crate) struct Tie {
    /// The earlier. It is not hidden.
    pub winner: usize,
    pub loser: usize,
}

type Visitor<'v> = &'v mut dyn FnMut(Tie) -> ControlFlow<()>;

pub(super) fn visit_all(facts: &Facts<'_, '_>, hidden_by: &[Option<usize>], visit: Visitor<'_>) {
    let mut exclusions = Exclusions::new(&facts.compiled.vocabulary.isa);
    let cases = cases::of_all_forms(facts, &mut exclusions);
    let (mut distinct_results, mut results) = (Interner::default(), Vec::new());
    for form in &facts.selection.forms {
        results.push(distinct_results.add((form.outcome, &form.actions)));
    }
    let mut search = Search { facts, exclusions, results, visit };
    let all = cases.iter().collect_vec();
    for same_rank in all.chunk_by(|a, b| facts.rule(a.form).rank == facts.rule(b.form).rank) {
        let mut visible = same_rank.to_vec();
        visible.retain(|case| hidden_by[case.form].is_none());
        search.compare(&visible, same_rank, 0);
    }
}

struct Search<'f, 'l, 'a> {
    facts: &'f Facts<'l, 'a>,
    exclusions: Exclusions<'l, 'a>,
    /// For each form, a number that is equal for those which give the same.
    results: Vec<usize>,
    visit: Visitor<'f>,
}

/// Some cases of one form. There is at least one.
type Cases<'c> = &'c [&'c Case];

impl Search<'_, '_, '_> {
    /// Visits the ties whose winner is among `earlier` and whose loser is among `later`. Both are
    /// sorted by form.
    fn compare(&mut self, earlier: &[&Case], later: &[&Case], depth: usize) {
        let cut = if depth < MOST_CUTS { Cut::choose(earlier, later) } else { None };
        let Some(cut) = cut else { return self.compare_pairs(earlier, later) };
        let (ours, theirs) = (cut.split(earlier), cut.split(later));
        for (number, part) in &ours.parts {
            if let Ok(index) = theirs.parts.binary_search_by_key(number, |(other, _)| *other) {
                self.compare(part, &theirs.parts[index].1, depth + 1);
            }
        }
        self.compare(&ours.unplaced, later, depth + 1);
        self.compare(&ours.placed, &theirs.unplaced, depth + 1);
    }

    fn compare_pairs(&mut self, earlier: &[&Case], later: &[&Case]) {
        let winners = by_form(earlier);
        // Forms that give the same are no tie, so a run of them is passed over in one step.
        let runs = winners.chunk_by(|a, b| self.result(a) == self.result(b)).collect_vec();
        for loser in by_form(later) {
            self.compare_with_runs(&runs, loser);
        }
    }

    fn compare_with_runs(&mut self, runs: &[&[Cases<'_>]], loser: Cases<'_>) {
        for &run in runs {
            if self.result(run[0]) == self.result(loser) {
                continue;
            }
            for &winner in run {
                let tie = Tie { winner: winner[0].form, loser: loser[0].form };
                if tie.winner >= tie.loser {
                    return;
                }
                if self.can_match_together(winner, loser) && (self.visit)(tie).is_break() {
                    return;
                }
            }
        }
    }

    fn result(&self, cases: Cases<'_>) -> usize {
        self.results[cases[0].form]
    }

    fn can_match_together(&mut self, ours: Cases<'_>, theirs: Cases<'_>) -> bool {
        let (facts, earlier, later) = (self.facts, ours[0].form, theirs[0].form);
        facts.def(earlier) != facts.def(later)
            && ours.iter().any(|case| theirs.iter().any(|other| case.can_hold_with(other)))
            && !facts.exclude_one_another(earlier, later)
            && self.exclusions.can_hold_together(facts.predicates(earlier), facts.predicates(later))
    }
}

fn by_form<'c>(cases: &'c [&'c Case]) -> Vec<Cases<'c>> {
    cases.chunk_by(|a, b| a.form == b.form).collect_vec()
}
