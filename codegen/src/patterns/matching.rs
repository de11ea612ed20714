//! Turns a rule's source into tests and actions.

use std::ops::Range;

use super::Compiled;
use super::flaw::Flaw;
use super::infer::Typing;
use super::normal_form::{
    Action, Answer, Capture, NormalForm, PathId, Query, Question, ROOT, Step, Test, YES,
};
use super::operands;
use super::selection::{Hook, Selection};
use super::tree::{Leaf, Node, Op};
use crate::target::release;

pub(super) fn add_rule<'a>(
    selection: &mut Selection<'a>,
    compiled: &Compiled<'a>,
    rule: usize,
) -> Result<(), Flaw> {
    let (form, typing) = compiled.parts_of(&compiled.rules[rule]);
    let vocabulary = &compiled.vocabulary;
    let mut matching = Matching {
        selection,
        compiled,
        typing,
        tests: Vec::new(),
        actions: Vec::new(),
        operand_count: 0,
        places: Vec::new(),
        bindings: Vec::new(),
        notes: Vec::new(),
    };
    matching.test_shape(&form.source, &mut Vec::new())?;
    for predicate in vocabulary.target.predicates.indexes_of(&form.family.predicates) {
        if !vocabulary.target.predicates.all[predicate].is_empty() {
            matching.test(ROOT, Question::Predicate(predicate), YES);
        }
    }
    for &(mode, holds) in &compiled.rules[rule].modes {
        matching.test(ROOT, Question::Mode(mode), Answer::Bool(holds));
    }
    matching.call_hooks()?;
    let steps = matching.outcome(form)?;

    let Matching { tests, actions, operand_count, .. } = matching;
    selection.most_operands = selection.most_operands.max(operand_count);
    let outcome = selection.outcomes.add(steps);
    // Asking the root's kind of these too lets one switch at the top hold every rule.
    let root_kinds: Vec<_> = match (form.source.op, form.source.complex()) {
        (_, Some(complex)) => {
            let roots = vocabulary.complexes[complex].roots.iter();
            roots.filter_map(|&root| selection.kind_of(vocabulary.op(root)?)).collect()
        }
        (Op::Leaf(Leaf::Int(_)), _) => {
            selection.kind_named(vocabulary, release::CONSTANT).into_iter().collect()
        }
        (Op::Leaf(Leaf::Splat(_)), _) => {
            let names = release::SPLAT_NODES.into_iter();
            names.filter_map(|name| selection.kind_named(vocabulary, name)).collect()
        }
        _ => Vec::new(),
    };
    for &kind in &root_kinds {
        let query = selection.queries.add(Query { path: ROOT, question: Question::Kind });
        let tests = [(query, Answer::Kind(kind))].iter().chain(&tests).copied().collect();
        selection.forms.push(NormalForm { rule, tests, actions: actions.clone(), outcome });
    }
    if root_kinds.is_empty() {
        selection.forms.push(NormalForm { rule, tests, actions, outcome });
    }
    Ok(())
}

/// What a name in the source stands for.
pub(super) struct Binding<'r, 'a> {
    pub name: &'a str,
    pub node: &'r Node<'a>,
    /// `None` for an operand of a complex pattern, which is not in the DAG.
    pub path: Option<PathId>,
    /// What a complex pattern made of it.
    pub operands: Option<Range<usize>>,
}

pub(super) struct Matching<'r, 'a> {
    pub selection: &'r mut Selection<'a>,
    pub compiled: &'r Compiled<'a>,
    pub typing: &'r Typing,
    tests: Vec<Test>,
    pub actions: Vec<Action>,
    pub operand_count: usize,
    /// The nodes that are in the DAG, each after its operands.
    places: Vec<(&'r Node<'a>, PathId)>,
    pub bindings: Vec<Binding<'r, 'a>>,
    /// Steps for the end of the outcome.
    pub notes: Vec<Step>,
}

impl<'r, 'a> Matching<'r, 'a> {
    fn test(&mut self, path: PathId, question: Question, answer: Answer) {
        let test = (self.selection.queries.add(Query { path, question }), answer);
        if !self.tests.contains(&test) {
            self.tests.push(test);
        }
    }

    /// Adds an action that makes one operand, and returns that operand's position.
    pub fn make(&mut self, action: Action) -> usize {
        self.actions.push(action);
        self.operand_count += 1;
        self.operand_count - 1
    }

    fn test_shape(&mut self, node: &'r Node<'a>, steps: &mut Vec<usize>) -> Result<(), Flaw> {
        let path = self
            .selection
            .paths
            .index_of(steps)
            .unwrap_or_else(|| self.selection.paths.add(steps.clone()));
        let vocabulary = &self.compiled.vocabulary;
        let types = &vocabulary.target.types;
        if let Some(kind) = self.selection.kind_of(node.op) {
            self.test(path, Question::Kind, Answer::Kind(kind));
        }
        for (result, ty) in self.typing.types[node.slots.clone()].iter().flatten().enumerate() {
            if *ty == types.pointer {
                self.test(path, Question::IsPointer(result), YES);
            } else if *ty != types.other {
                self.test(path, Question::Type(result), Answer::Type(*ty));
            }
        }
        if let Op::Leaf(leaf) = node.op {
            self.test_leaf(node, leaf, path)?;
        }
        if let Op::Node(index) = node.op
            && vocabulary.nodes[index].operand_count.is_none()
            && !vocabulary.nodes[index].properties.is_variadic
        {
            self.test(path, Question::OperandCount, Answer::Int(node.children.len() as i64));
        }
        if let Some(name) = node.name {
            match self
                .bindings
                .iter()
                .find(|binding| binding.name == name)
                .and_then(|binding| binding.path)
            {
                Some(first) => self.test(path, Question::SameAs(first), YES),
                None => {
                    self.bindings.push(Binding { name, node, path: Some(path), operands: None })
                }
            }
        }
        for (index, child) in node.children.iter().enumerate().filter(|_| node.complex().is_none())
        {
            steps.push(index);
            self.test_shape(child, steps)?;
            steps.pop();
        }
        for check in &node.checks {
            for &(question, answer) in &vocabulary.fragments[check.fragment].conditions {
                self.test(path, question, answer);
            }
        }
        if path != ROOT && node.complex().is_none() && vocabulary.properties(node.op).has_chain {
            self.test(path, Question::CanFold, YES);
        }
        self.places.push((node, path));
        Ok(())
    }

    fn test_leaf(&mut self, node: &Node<'a>, leaf: Leaf, path: PathId) -> Result<(), Flaw> {
        let types = &self.compiled.vocabulary.target.types;
        let (question, answer) = match (leaf, node.def) {
            (Leaf::Int(number), _) => {
                let size = self.typing.types[node.slots.start].map_or(0, |ty| types[ty].size);
                let spare_bits = if (1..64).contains(&size) { 64 - size } else { 0 };
                (Question::Constant, Some(Answer::Int(number << spare_bits >> spare_bits)))
            }
            (Leaf::Splat(number), _) => (Question::Splat, Some(Answer::Int(number))),
            (Leaf::CondCode, Some(def)) => {
                (Question::CondCode, self.selection.cond_codes.index_of(&def).map(Answer::CondCode))
            }
            (Leaf::ValueType, Some(def)) if node.name.is_none() => (
                Question::NamedType,
                types.meaning(def).get(self.typing.mode).only().map(Answer::Type),
            ),
            (Leaf::SubRegIndex(_) | Leaf::NoRegister | Leaf::Undefined, _) => {
                (Question::Kind, None)
            }
            _ => return Ok(()),
        };
        let answer =
            answer.ok_or_else(|| Flaw::new(format!("`{}` cannot be matched", node.def_name())))?;
        self.test(path, question, answer);
        Ok(())
    }

    /// Predicates come first, since a complex pattern may build nodes.
    fn call_hooks(&mut self) -> Result<(), Flaw> {
        let (vocabulary, places) = (&self.compiled.vocabulary, std::mem::take(&mut self.places));
        for &(node, path) in &places {
            for check in node
                .checks
                .iter()
                .filter(|check| vocabulary.fragments[check.fragment].code.is_some())
            {
                let fragment = &vocabulary.fragments[check.fragment];
                for &name in fragment.operands.iter().flatten() {
                    let operand =
                        node.find(&|node| node.check_operands.contains(&(check.scope, name)));
                    let place = places
                        .iter()
                        .find(|(node, _)| operand.is_some_and(|it| std::ptr::eq(it, *node)));
                    let &(_, path) = place.ok_or_else(|| {
                        Flaw::new(format!(
                            "the code of `{}` takes `${name}`, which is no node here",
                            fragment.def.name()
                        ))
                    })?;
                    self.make(Action::Capture(Capture::Value, path));
                }
                self.actions.push(Action::Hook(
                    self.selection.hooks.add(Hook::Predicate(check.fragment)),
                    path,
                ));
            }
        }
        for (node, path) in places {
            if let Some(complex) = node.complex() {
                self.call_complex(node, complex, path)?;
            } else if let Op::Leaf(Leaf::Register(register)) = node.op {
                let value = self.make(Action::Capture(Capture::Value, path));
                self.notes.extend([Step::CopyTo(register), Step::Copied(value)]);
            } else if path != ROOT && vocabulary.properties(node.op).has_chain {
                let folded = self.make(Action::Capture(Capture::Value, path));
                self.notes.push(Step::Folded(folded));
            }
        }
        Ok(())
    }

    fn call_complex(
        &mut self,
        node: &'r Node<'a>,
        complex: usize,
        path: PathId,
    ) -> Result<(), Flaw> {
        let own = self.bindings.iter().position(|binding| Some(binding.name) == node.name);
        if own.is_some_and(|own| {
            self.bindings[own].operands.is_some() && self.bindings[own].node.op == node.op
        }) {
            return Ok(());
        }
        let start = self.operand_count;
        self.actions.push(Action::Hook(self.selection.hooks.add(Hook::Complex(complex)), path));
        self.operand_count += self.compiled.vocabulary.complexes[complex].operand_count;
        // The name of a call, or of a pattern that makes nothing, is that of the matched value.
        if let Some(own) = own.filter(|_| node.is_leaf() && self.operand_count > start) {
            self.bindings[own].operands.get_or_insert(start..self.operand_count);
        }
        let (limit, mut end) = (self.operand_count, start);
        for child in &node.children {
            let position = end;
            end = limit.min(end + operands::width(&self.compiled.vocabulary, child)?);
            let Some(name) = child.name else { continue };
            let earlier = self.bindings.iter().find(|binding| binding.name == name);
            let first = match earlier.map(|binding| (binding.operands.clone(), binding.path)) {
                Some((Some(operands), _)) if !operands.is_empty() => operands.start,
                Some((_, Some(path))) => self.make(Action::Capture(Capture::Value, path)),
                _ => {
                    self.bindings.push(Binding {
                        name,
                        node: child,
                        path: None,
                        operands: Some(position..end),
                    });
                    continue;
                }
            };
            self.actions.push(Action::Same(first, position));
        }
        Ok(())
    }
}
