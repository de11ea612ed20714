//! `--lint`: patterns that are never chosen, and pairs that only source order tells apart.
//!
//! Code is opaque: any predicate may hold together with any other, and implies only itself.
//! A transform is taken to succeed.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use tdgen_dsl::{Diagnostic, Record, Severity};

use super::compiled::Compiled;
use super::ids::{KindId, QueryId};
use super::lower::Selection;
use super::normal_form::{Action, Answer, NormalForm, Query, Question, Test};
use super::problem::Problem;
use crate::isa::release;

/// A group this small is compared pair by pair.
const SMALL_GROUP: usize = 16;
const MOST_SPLITS: usize = 32;

pub(super) fn problems<'a>(
    compiled: &Compiled<'a>,
    selection: &Selection<'a>,
) -> Vec<(Record<'a>, Problem)> {
    let constant = selection.kind_named(&compiled.vocabulary, release::CONSTANT);
    let mut linter = Linter {
        compiled,
        selection,
        facts: selection.forms.iter().map(|form| facts(selection, form, constant)).collect(),
        splat_kinds: (release::SPLAT_NODES.into_iter().chain([release::BITCAST]))
            .filter_map(|name| selection.kind_named(&compiled.vocabulary, name).map(Answer::Kind))
            .collect(),
        hidden_by: vec![None; selection.forms.len()],
        ties: BTreeMap::new(),
    };
    linter.compare_within((0..selection.forms.len()).collect(), 0);

    let mut by_def: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for form in 0..selection.forms.len() {
        by_def.entry(linter.def(form).sequence()).or_default().push(form);
    }
    let mut problems = Vec::new();
    for forms in by_def.values() {
        if let Some(problem) = linter.hidden(forms).or_else(|| linter.tied(forms)) {
            problems.push((linter.def(forms[0]), problem));
        }
    }
    problems
}

/// The tests of `form` and what they imply, sorted.
fn facts(selection: &Selection<'_>, form: &NormalForm, constant: Option<KindId>) -> Vec<Test> {
    let mut facts = form.tests.clone();
    for &(query, _) in &form.tests {
        // A node that has a constant's value is of the constant's kind.
        let Query { path, question } = selection.queries[query];
        if question == Question::Constant
            && let Some(kind) = constant
            && let Some(query) = selection.queries.id_of(&Query { path, question: Question::Kind })
        {
            facts.push((query, Answer::Kind(kind)));
        }
    }
    facts.sort_unstable();
    facts.dedup();
    facts
}

struct Linter<'l, 'a> {
    compiled: &'l Compiled<'a>,
    selection: &'l Selection<'a>,
    facts: Vec<Vec<Test>>,
    splat_kinds: Vec<Answer>,
    /// For each normal form, the first earlier one of another def that matches whatever it does.
    hidden_by: Vec<Option<usize>>,
    /// For a normal form, earlier ones of its rank that can match with it.
    ties: BTreeMap<usize, BTreeSet<usize>>,
}

impl<'a> Linter<'_, 'a> {
    fn def(&self, form: usize) -> Record<'a> {
        self.compiled.def_of(&self.compiled.rules[self.selection.forms[form].rule])
    }

    fn answer(&self, form: usize, query: QueryId) -> Option<Answer> {
        let facts = &self.facts[form];
        facts.binary_search_by_key(&query, |&(query, _)| query).ok().map(|index| facts[index].1)
    }

    /// Splits `group` by the answers to some query, to spare most of the pairs.
    fn compare_within(&mut self, group: Vec<usize>, depth: usize) {
        let split = if depth < MOST_SPLITS { self.best_split(&group) } else { None };
        let Some(query) = split else {
            for (position, &later) in group.iter().enumerate() {
                for &earlier in &group[..position] {
                    self.compare(earlier, later);
                }
            }
            return;
        };
        let mut parts: BTreeMap<Option<Answer>, Vec<usize>> = BTreeMap::new();
        for form in group {
            parts.entry(self.answer(form, query)).or_default().push(form);
        }
        // A form that does not ask can match together with those of any part.
        let indifferent = parts.remove(&None).unwrap_or_default();
        for mut part in parts.into_values() {
            part.extend(&indifferent);
            part.sort_unstable();
            self.compare_within(part, depth + 1);
        }
    }

    /// The query that leaves the fewest pairs to compare, if it spares a tenth of them.
    fn best_split(&self, group: &[usize]) -> Option<QueryId> {
        if group.len() <= SMALL_GROUP {
            return None;
        }
        let mut counts: FxHashMap<QueryId, FxHashMap<Answer, usize>> = FxHashMap::default();
        for &(query, answer) in group.iter().flat_map(|&form| &self.facts[form]) {
            *counts.entry(query).or_default().entry(answer).or_default() += 1;
        }
        let pairs_left = |counts: &FxHashMap<Answer, usize>| {
            let indifferent = group.len().saturating_sub(counts.values().sum());
            counts.values().map(|count| (count + indifferent).pow(2)).sum::<usize>()
        };
        let (pairs, query) =
            counts.iter().map(|(&query, counts)| (pairs_left(counts), query)).min()?;
        (pairs < group.len().pow(2) / 10 * 9).then_some(query)
    }

    fn compare(&mut self, earlier: usize, later: usize) {
        let (first, second) = (&self.selection.forms[earlier], &self.selection.forms[later]);
        if self.def(earlier) == self.def(later) || self.exclude_one_another(earlier, later) {
            return;
        }
        let is_implied = |action: &Action| match action {
            Action::Hook(..) => second.actions.contains(action),
            Action::Same(..) | Action::Check(..) => first.actions == second.actions,
            _ => true,
        };
        if first.tests.iter().all(|test| self.facts[later].binary_search(test).is_ok())
            && first.actions.iter().all(is_implied)
        {
            self.hidden_by[later] =
                Some(self.hidden_by[later].map_or(earlier, |other| other.min(earlier)));
        }
        let rank = |form: &NormalForm| self.compiled.rules[form.rule].rank;
        let gives_the_same = first.outcome == second.outcome && first.actions == second.actions;
        if rank(first) == rank(second) && !gives_the_same {
            self.ties.entry(later).or_default().insert(earlier);
        }
    }

    fn exclude_one_another(&self, a: usize, b: usize) -> bool {
        let is_denied =
            |&(query, answer): &Test| self.answer(b, query).is_some_and(|other| other != answer);
        self.facts[a].iter().any(is_denied)
            || self.denies_splat(a, b)
            || self.denies_splat(b, a)
            || self.want_other_address_spaces(a, b)
    }

    /// Whether there is an access for which `a` and `b` allow no address space in common.
    fn want_other_address_spaces(&self, a: usize, b: usize) -> bool {
        let spaces = |&(query, _): &Test| match self.selection.queries[query] {
            Query { path, question: Question::IsInAddressSpaces(list) } => {
                Some((path, &self.compiled.vocabulary.address_spaces[list]))
            }
            _ => None,
        };
        for (our_path, ours) in self.facts[a].iter().filter_map(spaces) {
            for (their_path, theirs) in self.facts[b].iter().filter_map(spaces) {
                if our_path == their_path && !ours.iter().any(|space| theirs.contains(space)) {
                    return true;
                }
            }
        }
        false
    }

    /// Whether `other` wants a node that is no splat where `form` wants one.
    fn denies_splat(&self, form: usize, other: usize) -> bool {
        let queries = &self.selection.queries;
        self.facts[form].iter().any(|&(query, _)| {
            let Query { path, question: Question::Splat } = queries[query] else {
                return false;
            };
            let kind = queries.id_of(&Query { path, question: Question::Kind });
            let wanted = kind.and_then(|kind| self.answer(other, kind));
            wanted.is_some_and(|kind| !self.splat_kinds.contains(&kind))
        })
    }

    /// `forms` are all those of one def.
    fn hidden(&self, forms: &[usize]) -> Option<Problem> {
        let winners: Vec<_> =
            forms.iter().map(|&form| self.hidden_by[form]).collect::<Option<_>>()?;
        let problem = Problem::new("this pattern can never be chosen, because another always wins");
        let remark = "this one is tried first, and matches all that it does";
        let problem = self.citing(problem, remark, winners[0], &winners);
        Some(problem.with_help("remove it, or raise its `AddedComplexity`"))
    }

    fn tied(&self, forms: &[usize]) -> Option<Problem> {
        let is_live = |&rival: &usize| self.hidden_by[rival].is_none();
        let rivals: Vec<_> = forms
            .iter()
            .filter_map(|form| self.ties.get(form))
            .flatten()
            .copied()
            .filter(is_live)
            .collect();
        let problem = Problem::new(
            "this pattern overlaps another of the same rank, so only source order decides",
        );
        Some(
            self.citing(problem, "this one is tried first", *rivals.first()?, &rivals)
                .with_help("give the one that should win a higher `AddedComplexity`"),
        )
    }

    /// Adds notes that show `form`, and count the other defs among `all`.
    fn citing(&self, problem: Problem, remark: &str, form: usize, all: &[usize]) -> Problem {
        let shown = self.compiled.summary(&self.compiled.rules[self.selection.forms[form].rule]);
        let def = self.def(form);
        let mut problem = problem.with_note_at(format!("{remark}: `{shown}`"), def);
        if let Some(outermost) =
            def.origins().last().filter(|origin| origin.location() != def.location())
        {
            problem = problem.with(
                Diagnostic::new(Severity::Note, format!("that one is {outermost}"))
                    .at(outermost.location()),
            );
        }
        let others: BTreeSet<_> = all.iter().map(|&form| self.def(form).sequence()).collect();
        if others.len() > 1 {
            problem = problem.with_note(format!("the same goes for {} more", others.len() - 1));
        }
        problem
    }
}
