//! Finds the forms of equal rank that can match together, and give different results.
//!
//! Forms that want different values of one *key* cannot, so the forms are split by keys for as long
//! as that spares pairs. Most of the pairs that remain are ties.

use std::ops::ControlFlow;

use tdgen_dsl::Record;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::grouped;

use super::exclusion::{Exclusions, Unknown};
use super::facts::Facts;
use crate::interner::Interner;
use crate::patterns::ids::{PathId, QueryId};
use crate::patterns::normal_form::Answer;

/// Forms are compared pair by pair once there are no more pairs than this for each.
const FEW_PAIRS: usize = 4;
const MOST_SPLITS: usize = 32;

/// Two forms of one rank and of different defs, which can match together and give different results.
#[derive(Clone, Copy)]
pub(crate) struct Tie {
    /// The earlier. It is not hidden.
    pub winner: usize,
    pub loser: usize,
}

/// Something that has one value when a node is selected.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Query(QueryId),
    AddressSpace(PathId),
    Subtarget(Unknown),
}

/// The value that a form wants of a key.
#[derive(Clone, Copy)]
struct Wish {
    key: usize,
    /// Different keys have different values.
    value: usize,
}

type Visitor<'v> = &'v mut dyn FnMut(Tie) -> ControlFlow<()>;

pub(super) fn visit_all(facts: &Facts<'_, '_>, hidden_by: &[Option<usize>], visit: Visitor<'_>) {
    let mut search = Search::new(facts, visit);
    let all = (0..hidden_by.len()).collect_vec();
    for same_rank in all.chunk_by(|&a, &b| facts.rule(a).rank == facts.rule(b).rank) {
        let mut visible = same_rank.to_vec();
        visible.retain(|&form| hidden_by[form].is_none());
        search.compare(&visible, same_rank, 0);
    }
}

struct Search<'f, 'l, 'a> {
    facts: &'f Facts<'l, 'a>,
    exclusions: Exclusions<'l, 'a>,
    /// For each form, with no key twice.
    wishes: Vec<Vec<Wish>>,
    /// For each form, a number that is equal for those which give the same.
    results: Vec<usize>,
    visit: Visitor<'f>,
}

impl<'f, 'l, 'a> Search<'f, 'l, 'a> {
    fn new(facts: &'f Facts<'l, 'a>, visit: Visitor<'f>) -> Self {
        let mut exclusions = Exclusions::new(&facts.compiled.vocabulary.isa);
        let (mut keys, mut values) = (Interner::default(), Interner::default());
        let mut distinct_results = Interner::default();
        let (mut wishes, mut results) = (Vec::new(), Vec::new());
        for (position, form) in facts.selection.forms.iter().enumerate() {
            let mut own: Vec<Wish> = Vec::new();
            let mut add = |key: Key, answer: Answer| {
                let key = keys.add(key);
                if own.iter().all(|wish| wish.key != key) {
                    own.push(Wish { key, value: values.add((key, answer)) });
                }
            };
            for &(query, answer) in &facts.of_form[position] {
                match facts.address_spaces(query) {
                    Some((path, &[only])) => add(Key::AddressSpace(path), Answer::Int(only.into())),
                    _ => add(Key::Query(query), answer),
                }
            }
            for (unknown, value) in exclusions.fixed_by(predicates(facts, position)) {
                add(Key::Subtarget(unknown), Answer::Int(value));
            }
            wishes.push(own);
            results.push(distinct_results.add((form.outcome, &form.actions)));
        }
        Search { facts, exclusions, wishes, results, visit }
    }

    /// Visits the ties whose winner is among `earlier` and whose loser is among `later`. Both are sorted.
    fn compare(&mut self, earlier: &[usize], later: &[usize], depth: usize) {
        let key = if depth < MOST_SPLITS { self.best_key(earlier, later) } else { None };
        let Some(key) = key else { return self.compare_pairs(earlier, later) };
        let (ours, theirs) = (self.split(earlier, key), self.split(later, key));
        for (value, part) in &ours.by_value {
            if let Ok(index) = theirs.by_value.binary_search_by_key(value, |(other, _)| *other) {
                self.compare(part, &theirs.by_value[index].1, depth + 1);
            }
        }
        // A form that does not care can match together with any.
        self.compare(&ours.indifferent, later, depth + 1);
        self.compare(&ours.caring, &theirs.indifferent, depth + 1);
    }

    fn value(&self, form: usize, key: usize) -> Option<usize> {
        self.wishes[form].iter().find(|wish| wish.key == key).map(|wish| wish.value)
    }

    fn split(&self, forms: &[usize], key: usize) -> Split {
        let (mut split, mut keyed) = (Split::default(), Vec::new());
        for &form in forms {
            match self.value(form, key) {
                Some(value) => {
                    keyed.push((value, form));
                    split.caring.push(form);
                }
                None => split.indifferent.push(form),
            }
        }
        Split { by_value: grouped(keyed), ..split }
    }

    /// The key that spares the most pairs, if there are many and it spares a tenth of them.
    fn best_key(&self, earlier: &[usize], later: &[usize]) -> Option<usize> {
        let pair_count = earlier.len() * later.len();
        if pair_count <= FEW_PAIRS * (earlier.len() + later.len()) {
            return None;
        }
        let (mut keys, mut values) = (Tally::default(), Tally::default());
        for &form in earlier {
            for wish in &self.wishes[form] {
                keys.add(wish.key, 1);
                values.add(wish.value, 1);
            }
        }
        let mut spared = Tally::default();
        for &form in later {
            for wish in &self.wishes[form] {
                spared.add(wish.key, keys.of(wish.key) - values.of(wish.value));
            }
        }
        let (&count, &key) = spared.counts.iter().zip(&spared.things.items).max()?;
        (count > pair_count / 10).then_some(key)
    }

    fn compare_pairs(&mut self, earlier: &[usize], later: &[usize]) {
        // Forms that give the same are no tie, so a run of them is passed over in one step.
        let runs = earlier.chunk_by(|&a, &b| self.results[a] == self.results[b]).collect_vec();
        for &loser in later {
            self.compare_with_runs(&runs, loser);
        }
    }

    fn compare_with_runs(&mut self, runs: &[&[usize]], loser: usize) {
        for &run in runs {
            if self.results[run[0]] == self.results[loser] {
                continue;
            }
            for &winner in run {
                if winner >= loser {
                    return;
                }
                if self.can_match_together(winner, loser)
                    && (self.visit)(Tie { winner, loser }).is_break()
                {
                    return;
                }
            }
        }
    }

    fn can_match_together(&mut self, earlier: usize, later: usize) -> bool {
        let facts = self.facts;
        let is_denied =
            |wish: &Wish| self.value(later, wish.key).is_some_and(|value| value != wish.value);
        facts.def(earlier) != facts.def(later)
            && !self.wishes[earlier].iter().any(is_denied)
            && !facts.exclude_one_another(earlier, later)
            && (self.exclusions)
                .can_hold_together(predicates(facts, earlier), predicates(facts, later))
    }
}

fn predicates<'l, 'a>(facts: &Facts<'l, 'a>, form: usize) -> &'l [Record<'a>] {
    &facts.compiled.forms[facts.rule(form).form].family.predicates
}

/// Forms, by what they want of one key.
#[derive(Default)]
struct Split {
    /// Sorted by value.
    by_value: Vec<(usize, Vec<usize>)>,
    /// All of those.
    caring: Vec<usize>,
    indifferent: Vec<usize>,
}

/// A sum for each of some numbers.
#[derive(Default)]
struct Tally {
    things: Interner<usize>,
    counts: Vec<usize>,
}

impl Tally {
    fn add(&mut self, thing: usize, count: usize) {
        let index = self.things.add(thing);
        self.counts.resize(self.things.items.len(), 0);
        self.counts[index] += count;
    }

    fn of(&self, thing: usize) -> usize {
        self.things.index_of(&thing).map_or(0, |index| self.counts[index])
    }
}
