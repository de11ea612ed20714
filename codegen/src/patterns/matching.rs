//! Turns a rule's source into tests and actions.

use std::ops::Range;

use super::Compiled;
use super::flaw::{Flaw, count_of};
use super::infer::Typing;
use super::normal_form::{
    Action, Answer, Capture, NormalForm, PathId, Query, Question, ROOT, Step, Test, YES,
};
use super::selection::{Hook, Selection};
use super::tree::{Leaf, Node, Op};
use super::{numbers, operands};
use crate::isa::release;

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
        result: &form.family.result,
        tests: Vec::new(),
        actions: Vec::new(),
        operand_count: 0,
        places: Vec::new(),
        folded: Vec::new(),
        bindings: Vec::new(),
        notes: Vec::new(),
    };
    matching.test_shape(&form.source, &mut Vec::new())?;
    matching.note_folded();
    for predicate in vocabulary.isa.predicates.indexes_of(&form.family.predicates) {
        if !vocabulary.isa.predicates.all[predicate].is_empty() {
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
    result: &'r Node<'a>,
    tests: Vec<Test>,
    pub actions: Vec<Action>,
    pub operand_count: usize,
    /// The nodes that are in the DAG, each after its operands.
    places: Vec<(&'r Node<'a>, PathId)>,
    folded: Vec<PathId>,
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
        let types = &vocabulary.isa.types;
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
        if let Some(&(_, first)) = self.places.iter().find(|(other, _)| other.is_copy_like(node)) {
            self.test(path, Question::SameAs(first), YES);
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
        self.test_atomicity(node, path);
        if path != ROOT {
            self.test_folding(node, path);
        }
        self.places.push((node, path));
        Ok(())
    }

    /// `ld` and `st` are plain accesses, unless a fragment asks for another kind.
    fn test_atomicity(&mut self, node: &Node<'a>, path: PathId) {
        let vocabulary = &self.compiled.vocabulary;
        if !vocabulary.is_load_or_store(node.op) {
            return;
        }
        let fragments = || node.checks.iter().map(|check| &vocabulary.fragments[check.fragment]);
        if !fragments().any(|fragment| fragment.asks_for_ordering()) {
            let is_atomic = fragments().any(|fragment| fragment.is_atomic);
            self.test(path, Question::IsAtomic, Answer::Bool(is_atomic));
        }
    }

    /// A node with a chain must run just once. If a node between it and the root had another use,
    /// that use would be selected too, and would run it again.
    fn test_folding(&mut self, node: &Node<'a>, path: PathId) {
        let vocabulary = &self.compiled.vocabulary;
        // What a complex pattern takes in is for its own code to judge.
        if node.complex().is_some() {
            return;
        }
        let has_chain = |node: &Node| vocabulary.properties(node.op).has_chain;
        let is_between = node.children.iter().any(|child| child.find(&has_chain).is_some());
        if is_between {
            self.test(path, Question::UseCount, Answer::Int(1));
        }
        // The count is of one result, and only the DAG knows of the uses of others.
        if has_chain(node) || is_between && node.slots.len() > 1 {
            self.test(path, Question::CanFold, YES);
        }
    }

    /// Finds the nodes with chains whose work the result does. Within a value that the result takes
    /// whole, they are only looked at.
    fn note_folded(&mut self) {
        let paths = &self.selection.paths.items;
        let is_passed_on = |node: &Node| {
            node.name.is_some() && self.result.find(&|used| used.name == node.name).is_some()
        };
        let passed_on: Vec<&[usize]> = (self.places.iter())
            .filter(|&&(node, path)| path != ROOT && is_passed_on(node))
            .map(|&(_, path)| &paths[path][..])
            .collect();
        for &(node, path) in &self.places {
            let has_chain = self.compiled.vocabulary.properties(node.op).has_chain;
            if has_chain
                && path != ROOT
                && node.complex().is_none()
                && !passed_on.iter().any(|whole| paths[path].starts_with(whole))
            {
                self.folded.push(path);
            }
        }
    }

    fn test_leaf(&mut self, node: &Node<'a>, leaf: Leaf, path: PathId) -> Result<(), Flaw> {
        let types = &self.compiled.vocabulary.isa.types;
        let (question, answer) = match (leaf, node.def) {
            (Leaf::Int(number), _) => {
                let number = numbers::extended(types, number, self.typing.types[node.slots.start]);
                (Question::Constant, Some(Answer::Int(number)))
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
            } else if self.folded.contains(&path) {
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
        // The name of a call, or of a pattern that makes nothing, is that of the matched value, unless
        // the result writes it as several operands.
        let is_taken_apart = node.children.is_empty() && self.is_taken_apart(node)?;
        if let Some(own) = own
            && (node.is_leaf() || is_taken_apart)
            && self.operand_count > start
        {
            self.bindings[own].operands.get_or_insert(start..self.operand_count);
        }
        let (limit, mut end) = (self.operand_count, start);
        for child in &node.children {
            let start = end;
            end += operands::width(&self.compiled.vocabulary, child)?;
            if end > limit && !self.compiled.vocabulary.isa.schema.is_llvm() {
                let (name, made) =
                    (node.def_name(), self.compiled.vocabulary.complexes[complex].operand_count);
                return Err(Flaw::new(format!(
                    "`{name}` makes {}, which is too few for {}",
                    count_of(made, "operand"),
                    child.describe()
                )));
            }
            end = end.min(limit);
            self.check_made(child, start..end)?;
            self.bind_made(child, start..end)?;
        }
        Ok(())
    }

    fn is_taken_apart(&self, node: &Node<'a>) -> Result<bool, Flaw> {
        match self.result.find(&|used| used.name.is_some() && used.name == node.name) {
            Some(used) => Ok(operands::width(&self.compiled.vocabulary, used)? > 1),
            None => Ok(false),
        }
    }

    /// Runs the predicates of `child`, which stands for the operands `made` by a complex pattern.
    fn check_made(&mut self, child: &Node<'a>, made: Range<usize>) -> Result<(), Flaw> {
        for check in &child.checks {
            let fragment = &self.compiled.vocabulary.fragments[check.fragment];
            if !fragment.conditions.is_empty() || fragment.operands.is_some() || made.len() != 1 {
                return Err(Flaw::new(format!(
                    "`{}` cannot be tested on {}, which a complex pattern makes",
                    fragment.def.name(),
                    child.describe()
                ))
                .with_help("make the test in the code of the complex pattern"));
            }
            if fragment.code.is_some() {
                let hook = self.selection.hooks.add(Hook::Predicate(check.fragment));
                self.actions.push(Action::Check(hook, made.start));
            }
        }
        Ok(())
    }

    /// Gives the name of `child` to the operands `made` by a complex pattern. If the name has a
    /// meaning already, the two must be the same in every part.
    fn bind_made(&mut self, child: &'r Node<'a>, made: Range<usize>) -> Result<(), Flaw> {
        let Some(name) = child.name else { return Ok(()) };
        let earlier = self.bindings.iter().find(|binding| binding.name == name);
        let earlier = match earlier.map(|binding| (binding.operands.clone(), binding.path)) {
            Some((Some(operands), _)) if !operands.is_empty() => operands,
            Some((_, Some(path))) => {
                let value = self.make(Action::Capture(Capture::Value, path));
                value..value + 1
            }
            _ => {
                self.bindings.push(Binding { name, node: child, path: None, operands: Some(made) });
                return Ok(());
            }
        };
        if earlier.len() != made.len() {
            return Err(Flaw::new(format!(
                "`${name}` stands for {} in one place, and for {} in another",
                count_of(earlier.len(), "operand"),
                made.len()
            )));
        }
        self.actions.extend(earlier.zip(made).map(|(first, second)| Action::Same(first, second)));
        Ok(())
    }
}
