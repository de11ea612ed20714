//! Pass 6: puts every rule in [normal form](super::normal_form).
//!
//! [`shape`] turns a rule's source into tests, [`actions`] calls its hooks, and [`outcome`] turns its
//! result into steps. They add to the lists in a [`Selection`].

mod actions;
mod outcome;
mod selection;
mod shape;

use tdgen_dsl::Error;
use tdgen_dsl::collecting::Collect;

use super::compiled::Compiled;
use super::ids::{KindId, ROOT, RuleId};
use super::normal_form::{Answer, NormalForm, Query, Question};
use super::problem::Problem;
use super::report;
use super::tree::{Leaf, Node, Op};
use super::vocabulary::Vocabulary;
use crate::isa::release;
use actions::Actions;
pub use selection::{Hook, Selection};
use shape::Shape;

impl<'a> Selection<'a> {
    pub fn new(compiled: &Compiled<'a>) -> Result<Self, Error> {
        let mut selection = Selection::without_rules(compiled);
        let mut failed = Vec::new();
        for (id, rule) in compiled.rules.with_ids() {
            if let Err(problem) = selection.add_rule(compiled, id) {
                failed.push((compiled.def_of(rule), problem));
            }
        }
        report::errors(failed, &compiled.forms)?;
        Ok(selection)
    }

    fn add_rule(&mut self, compiled: &Compiled<'a>, rule: RuleId) -> Result<(), Problem> {
        let vocabulary = &compiled.vocabulary;
        let (form, typing) = compiled.parts_of(&compiled.rules[rule]);
        let shape = Shape::of(self, vocabulary, form, typing, &compiled.rules[rule].modes)?;
        let mut actions = Actions::calling_hooks(self, vocabulary, &form.family.result, &shape)?;
        let steps = outcome::steps(&mut actions, &compiled.fragments, form, typing)?;
        let Actions { all: actions, operand_count, .. } = actions;
        self.most_operands = self.most_operands.max(operand_count);
        let outcome = self.outcomes.add(steps);

        let root_kinds = self.kinds_of_leaf(vocabulary, &form.source);
        if root_kinds.is_empty() {
            self.forms.push(NormalForm { rule, tests: shape.tests, actions, outcome });
            return Ok(());
        }
        // Asking the root's kind of these too lets one switch at the top hold every rule.
        let query = self.queries.add(Query { path: ROOT, question: Question::Kind });
        for kind in root_kinds {
            let mut tests = vec![(query, Answer::Kind(kind))];
            tests.extend(&shape.tests);
            self.forms.push(NormalForm { rule, tests, actions: actions.clone(), outcome });
        }
        Ok(())
    }

    /// The kinds of node that a complex pattern, a number or a splat can match as a whole pattern.
    fn kinds_of_leaf(&self, vocabulary: &Vocabulary<'a>, root: &Node<'a>) -> Vec<KindId> {
        if let Some(complex) = root.complex() {
            let roots = vocabulary.complexes[complex].roots.iter();
            return roots.filter_map(|&root| self.kind_of(vocabulary.op(root)?)).collect_vec();
        }
        let names: &[&str] = match root.op {
            Op::Leaf(Leaf::Int(_)) => &[release::CONSTANT],
            Op::Leaf(Leaf::Splat(_)) => &release::SPLAT_NODES,
            _ => &[],
        };
        names.iter().filter_map(|name| self.kind_named(vocabulary, name)).collect_vec()
    }
}
