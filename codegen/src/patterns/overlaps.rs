//! Compares the rules with one another: which hide others, and which only their order tells apart.
//!
//! The code of a hook is opaque: it may hold together with any other, and implies only itself. A
//! transform is taken to succeed. Predicates are [read](super::exclusion) a little further.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use tdgen_dsl::Record;

use super::compiled::Compiled;
use super::exclusion::Exclusions;
use super::ids::{KindId, QueryId};
use super::lower::Selection;
use super::normal_form::{Action, Answer, NormalForm, Query, Question, Test};
use crate::isa::release;

/// A group this small is compared pair by pair.
const SMALL_GROUP: usize = 16;
const MOST_SPLITS: usize = 32;

/// Each number is the position of a normal form.
pub(super) struct Overlaps {
    /// For each form, the first earlier one of another def that matches whatever it does.
    pub hidden_by: Vec<Option<usize>>,
    /// For a form, the earlier ones of its rank that can match with it, and give something else.
    pub ties: BTreeMap<usize, BTreeSet<usize>>,
}

impl Overlaps {
    pub fn find<'a>(compiled: &Compiled<'a>, selection: &Selection<'a>) -> Overlaps {
        let constant = selection.kind_named(&compiled.vocabulary, release::CONSTANT);
        let mut search = Search {
            compiled,
            selection,
            facts: selection.forms.iter().map(|form| facts(selection, form, constant)).collect(),
            splat_kinds: (release::SPLAT_NODES.into_iter().chain([release::BITCAST]))
                .filter_map(|name| {
                    selection.kind_named(&compiled.vocabulary, name).map(Answer::Kind)
                })
                .collect(),
            exclusions: Exclusions::new(&compiled.vocabulary.isa),
            hidden_by: vec![None; selection.forms.len()],
            ties: BTreeMap::new(),
        };
        search.compare_within((0..selection.forms.len()).collect(), 0);
        Overlaps { hidden_by: search.hidden_by, ties: search.ties }
    }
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

struct Search<'l, 'a> {
    compiled: &'l Compiled<'a>,
    selection: &'l Selection<'a>,
    facts: Vec<Vec<Test>>,
    splat_kinds: Vec<Answer>,
    exclusions: Exclusions<'l, 'a>,
    hidden_by: Vec<Option<usize>>,
    ties: BTreeMap<usize, BTreeSet<usize>>,
}

impl<'a> Search<'_, 'a> {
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
        let predicates = |form: &NormalForm| {
            &self.compiled.forms[self.compiled.rules[form.rule].form].family.predicates
        };
        if rank(first) == rank(second)
            && !gives_the_same
            && self.exclusions.can_hold_together(predicates(first), predicates(second))
        {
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
}
