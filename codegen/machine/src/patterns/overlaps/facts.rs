//! What each form says of the nodes that it matches, and whether two forms can match the same ones.

use tdgen_dsl::Record;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;

use crate::isa::release;
use crate::patterns::compiled::Compiled;
use crate::patterns::ids::{KindId, PathId, QueryId};
use crate::patterns::lower::Selection;
use crate::patterns::normal_form::{Answer, NormalForm, Query, Question, Test};
use crate::patterns::order::Rule;

pub(super) struct Facts<'l, 'a> {
    pub compiled: &'l Compiled<'a>,
    pub selection: &'l Selection<'a>,
    /// For each form, its tests and what they imply, sorted.
    pub of_form: Vec<Vec<Test>>,
    splat_kinds: Vec<Answer>,
}

impl<'l, 'a> Facts<'l, 'a> {
    pub fn new(compiled: &'l Compiled<'a>, selection: &'l Selection<'a>) -> Self {
        let kind_named = |name| selection.kind_named(&compiled.vocabulary, name);
        let constant = kind_named(release::CONSTANT);
        let splat_nodes = release::SPLAT_NODES.into_iter().chain([release::BITCAST]);
        Facts {
            compiled,
            selection,
            of_form: selection
                .forms
                .iter()
                .map(|it| implied(selection, it, constant))
                .collect_vec(),
            splat_kinds: splat_nodes.filter_map(kind_named).map(Answer::Kind).collect_vec(),
        }
    }

    pub fn rule(&self, form: usize) -> &'l Rule {
        &self.compiled.rules[self.selection.forms[form].rule]
    }

    /// A number for the def that `form` comes from.
    pub fn def(&self, form: usize) -> usize {
        self.compiled.def_of(self.rule(form)).sequence()
    }

    pub fn predicates(&self, form: usize) -> &'l [Record<'a>] {
        &self.compiled.forms[self.rule(form).form].family.predicates
    }

    pub fn exclude_one_another(&self, a: usize, b: usize) -> bool {
        let is_denied =
            |&(query, answer): &Test| self.answer(b, query).is_some_and(|other| other != answer);
        self.of_form[a].iter().any(is_denied)
            || self.denies_splat(a, b)
            || self.denies_splat(b, a)
            || self.want_other_address_spaces(a, b)
    }

    /// The access that `query` is about and the address spaces that it allows, if it is such a one.
    pub fn address_spaces(&self, query: QueryId) -> Option<(PathId, &'l [u32])> {
        match self.selection.queries[query] {
            Query { path, question: Question::IsInAddressSpaces(list) } => {
                Some((path, &self.compiled.vocabulary.address_spaces[list]))
            }
            _ => None,
        }
    }

    fn answer(&self, form: usize, query: QueryId) -> Option<Answer> {
        let facts = &self.of_form[form];
        facts.binary_search_by_key(&query, |&(query, _)| query).ok().map(|index| facts[index].1)
    }

    /// Whether there is an access for which `a` and `b` allow no address space in common.
    fn want_other_address_spaces(&self, a: usize, b: usize) -> bool {
        let spaces = |&(query, _): &Test| self.address_spaces(query);
        for (our_path, ours) in self.of_form[a].iter().filter_map(spaces) {
            for (their_path, theirs) in self.of_form[b].iter().filter_map(spaces) {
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
        self.of_form[form].iter().any(|&(query, _)| {
            let Query { path, question: Question::Splat } = queries[query] else {
                return false;
            };
            let kind = queries.id_of(&Query { path, question: Question::Kind });
            let wanted = kind.and_then(|kind| self.answer(other, kind));
            wanted.is_some_and(|kind| !self.splat_kinds.contains(&kind))
        })
    }
}

/// The tests of `form` and what they imply, sorted.
fn implied(selection: &Selection<'_>, form: &NormalForm, constant: Option<KindId>) -> Vec<Test> {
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
    facts.order();
    facts.dedup();
    facts
}
