//! Factors the normal forms, so that a packed selector asks only once what many of them ask.
//!
//! The tree gives exactly the answer of a scan. Only neighbours in the order are grouped, and within a
//! group only rules with different answers, which cannot both match, pass one another. No rule is copied.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::grouped;

use crate::patterns::ids::QueryId;
use crate::patterns::normal_form::{Answer, NormalForm, Test};

/// The interpreter recurses this deep.
const MOST_DEPTH: usize = 24;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Branch {
    /// All must pass.
    pub tests: Vec<Test>,
    pub then: Decision,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    /// Runs the actions of this normal form.
    Finish(usize),
    /// The first of these that matches.
    First(Vec<Branch>),
    /// Sorted by answer.
    Switch(QueryId, Vec<(Answer, Branch)>),
}

/// A normal form, with the tests that the way here has not made.
struct Candidate {
    form: usize,
    tests: Vec<Test>,
}

impl Candidate {
    fn position_of(&self, query: QueryId) -> Option<usize> {
        self.tests.iter().position(|&(other, _)| other == query)
    }
}

pub(crate) fn build(forms: &[NormalForm]) -> Branch {
    let candidate =
        |(form, normal): (usize, &NormalForm)| Candidate { form, tests: normal.tests.clone() };
    branch(forms.iter().enumerate().map(candidate).collect_vec(), 0)
}

fn branch(mut candidates: Vec<Candidate>, depth: usize) -> Branch {
    if let [only] = &mut candidates[..] {
        return Branch {
            tests: std::mem::take(&mut only.tests),
            then: Decision::Finish(only.form),
        };
    }
    let mut tests = candidates.first().map(|first| first.tests.clone()).unwrap_or_default();
    tests.retain(|test| candidates.iter().all(|candidate| candidate.tests.contains(test)));
    if !tests.is_empty() {
        candidates
            .iter_mut()
            .for_each(|candidate| candidate.tests.retain(|test| !tests.contains(test)));
    }

    let (mut branches, mut rest) = (Vec::new(), candidates.into_iter());
    while rest.len() > 0 {
        branches.push(match widest_query(rest.as_slice()).filter(|_| depth < MOST_DEPTH) {
            Some((query, count)) => switch(query, rest.by_ref().take(count), depth),
            None => branch(rest.next().into_iter().collect_vec(), depth),
        });
    }
    match branches.pop() {
        Some(only) if branches.is_empty() => {
            Branch { tests: [tests, only.tests].concat(), then: only.then }
        }
        last => {
            Branch { tests, then: Decision::First(branches.into_iter().chain(last).collect_vec()) }
        }
    }
}

/// The query that the most candidates from the first on all ask, if at least two do, and how many.
/// Whoever asks about an operand asks its parent's kind earlier, so that is never passed over.
fn widest_query(candidates: &[Candidate]) -> Option<(QueryId, usize)> {
    let mut best = None;
    for &(query, _) in &candidates.first()?.tests {
        let to_beat = best.map_or(1, |(_, count)| count);
        if candidates.get(to_beat).and_then(|next| next.position_of(query)).is_none() {
            continue;
        }
        let count = candidates
            .iter()
            .take_while(|candidate| candidate.position_of(query).is_some())
            .count();
        if count == candidates.len() {
            return Some((query, count));
        }
        if count > to_beat {
            best = Some((query, count));
        }
    }
    best
}

fn switch(query: QueryId, candidates: impl Iterator<Item = Candidate>, depth: usize) -> Branch {
    let mut keyed = Vec::new();
    for mut candidate in candidates {
        if let Some(position) = candidate.position_of(query) {
            keyed.push((candidate.tests.remove(position).1, candidate));
        }
    }
    let mut cases = Vec::new();
    for (answer, group) in grouped(keyed) {
        cases.push((answer, branch(group, depth + 1)));
    }
    match cases.pop() {
        Some((answer, only)) if cases.is_empty() => {
            Branch { tests: [vec![(query, answer)], only.tests].concat(), then: only.then }
        }
        last => Branch {
            tests: Vec::new(),
            then: Decision::Switch(query, cases.into_iter().chain(last).collect_vec()),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patterns::ids::Id;

    fn form_with(rule: usize, tests: Vec<Test>) -> NormalForm {
        NormalForm { rule: Id::new(rule), tests, actions: Vec::new(), outcome: Id::new(0) }
    }

    /// The forms that would be finished, in order, if all their actions failed.
    fn reached(branch: &Branch, answers: &[Answer], found: &mut Vec<usize>) {
        if branch.tests.iter().any(|&(query, answer)| answers[query.index()] != answer) {
            return;
        }
        match &branch.then {
            Decision::Finish(form) => found.push(*form),
            Decision::First(branches) => {
                branches.iter().for_each(|next| reached(next, answers, found))
            }
            Decision::Switch(query, cases) => {
                let chosen = cases.iter().filter(|(answer, _)| *answer == answers[query.index()]);
                chosen.for_each(|(_, next)| reached(next, answers, found));
            }
        }
    }

    #[test]
    fn reaches_what_a_scan_does_in_the_same_order() {
        const QUERIES: usize = 5;
        let mut random = fastrand::Rng::with_seed(1);
        let mut below = |limit: usize| random.usize(..limit);
        for _ in 0..300 {
            let form = |rule| {
                let tests =
                    (0..below(6)).map(|_| (Id::new(below(QUERIES)), Answer::Int(below(3) as i64)));
                form_with(rule, tests.collect())
            };
            let forms: Vec<_> = (0..20).map(form).collect();
            let tree = build(&forms);
            for number in 0..3_i64.pow(QUERIES as u32) {
                let answers: Vec<_> = (0..QUERIES as u32)
                    .map(|place| Answer::Int(number / 3_i64.pow(place) % 3))
                    .collect();
                let passes = |form: &&NormalForm| {
                    form.tests.iter().all(|&(query, answer)| answers[query.index()] == answer)
                };
                let mut found = Vec::new();
                reached(&tree, &answers, &mut found);
                assert_eq!(
                    found,
                    forms.iter().filter(passes).map(|form| form.rule.index()).collect::<Vec<_>>()
                );
            }
        }
    }

    #[test]
    fn asks_a_shared_question_once() {
        let (shared, deciding) = ((Id::new(0), Answer::Bool(true)), Id::new(1));
        let kind = |form| Answer::Kind(Id::new(form));
        let form = |rule| form_with(rule, vec![shared, (deciding, kind(rule))]);
        let case = |form| (kind(form), Branch { tests: Vec::new(), then: Decision::Finish(form) });
        assert_eq!(
            build(&[form(0), form(1)]),
            Branch {
                tests: vec![shared],
                then: Decision::Switch(deciding, vec![case(0), case(1)])
            }
        );
    }
}
