//! The actions of a rule: the calls of its predicates and complex patterns, and the list of operands
//! that those fill.

use std::ops::Range;

use tdgen_dsl::collecting::Collect;

use super::selection::{Hook, Selection};
use super::shape::{Place, Shape};
use crate::patterns::ids::{ComplexId, PathId, ROOT};
use crate::patterns::normal_form::{Action, Capture, Step};
use crate::patterns::operands;
use crate::patterns::problem::{Problem, count_of};
use crate::patterns::tree::{Check, Leaf, Node, Op};
use crate::patterns::vocabulary::Vocabulary;

/// What a name in the source stands for.
pub(super) struct Binding<'r, 'a> {
    pub node: &'r Node<'a>,
    /// `None` for an operand of a complex pattern, which is not in the DAG.
    pub path: Option<PathId>,
    /// The positions of what a complex pattern made of it.
    pub operands: Option<Range<usize>>,
}

pub(super) struct Actions<'r, 'a> {
    pub selection: &'r mut Selection<'a>,
    pub vocabulary: &'r Vocabulary<'a>,
    result: &'r Node<'a>,
    pub all: Vec<Action>,
    /// How many operands the actions so far make.
    pub operand_count: usize,
    bindings: Vec<Binding<'r, 'a>>,
    /// The steps that tell of copies to registers and of folded nodes. They follow the result.
    pub closing_steps: Vec<Step>,
}

impl<'r, 'a> Actions<'r, 'a> {
    /// The actions that the source needs. Those of the result are added later.
    pub fn calling_hooks(
        selection: &'r mut Selection<'a>,
        vocabulary: &'r Vocabulary<'a>,
        result: &'r Node<'a>,
        shape: &Shape<'r, 'a>,
    ) -> Result<Self, Problem> {
        let binding = |place: &Place<'r, 'a>| Binding {
            node: place.node,
            path: Some(place.path),
            operands: None,
        };
        let mut actions = Actions {
            selection,
            vocabulary,
            result,
            all: Vec::new(),
            operand_count: 0,
            bindings: shape.named.iter().map(binding).collect_vec(),
            closing_steps: Vec::new(),
        };
        // Predicates come first, since a complex pattern may build nodes.
        for &place in &shape.places {
            for &check in &place.node.checks {
                actions.call_predicate(shape, place, check)?;
            }
        }
        for &place in &shape.places {
            if let Some(complex) = place.node.complex() {
                actions.call_complex(place, complex)?;
            } else if let Op::Leaf(Leaf::Register(register)) = place.node.op {
                let value = actions.capture(place.path);
                actions.closing_steps.extend([Step::CopyTo(register), Step::Copied(value)]);
            } else if actions.is_folded(shape, place) {
                let value = actions.capture(place.path);
                actions.closing_steps.push(Step::Folded(value));
            }
        }
        Ok(actions)
    }

    /// Adds an action that makes one operand, and returns that operand's position.
    pub fn make(&mut self, action: Action) -> usize {
        self.all.push(action);
        self.operand_count += 1;
        self.operand_count - 1
    }

    /// What the name of `node` stands for.
    pub fn binding(&self, node: &Node<'a>) -> Option<&Binding<'r, 'a>> {
        self.bindings.iter().find(|binding| binding.node.name == node.name)
    }

    fn capture(&mut self, path: PathId) -> usize {
        self.make(Action::Capture(Capture::Value, path))
    }

    /// The first node of the result that has the name of `node`.
    fn use_in_result(&self, node: &Node<'a>) -> Option<&'r Node<'a>> {
        let name = node.name?;
        self.result.find(&|used| used.name == Some(name))
    }

    /// Whether `place` is a node with a chain whose work the result does. Within a value that the
    /// result takes whole, such a node is only looked at.
    fn is_folded(&self, shape: &Shape<'r, 'a>, place: Place<'r, 'a>) -> bool {
        if place.path == ROOT || !self.vocabulary.properties(place.node.op).has_chain {
            return false;
        }
        let paths = &self.selection.paths;
        !shape.places.iter().any(|outer| {
            outer.path != ROOT
                && paths[place.path].starts_with(&paths[outer.path])
                && self.use_in_result(outer.node).is_some()
        })
    }

    fn call_predicate(
        &mut self,
        shape: &Shape<'r, 'a>,
        place: Place<'r, 'a>,
        check: Check,
    ) -> Result<(), Problem> {
        let fragment = &self.vocabulary.fragments[check.fragment];
        if fragment.code.is_none() {
            return Ok(());
        }
        for &name in fragment.operands.iter().flatten() {
            let is_operand = |node: &Node| {
                check.scope.is_some_and(|scope| node.check_operands.contains(&(scope, name)))
            };
            let operand = place.node.find(&is_operand).and_then(|operand| {
                shape.places.iter().find(|place| std::ptr::eq(place.node, operand))
            });
            let Some(operand) = operand else {
                let fragment = fragment.def.name();
                return Err(Problem::new(format!(
                    "the code of `{fragment}` takes `${name}`, which is no node here"
                )));
            };
            self.capture(operand.path);
        }
        let hook = self.selection.hooks.add(Hook::Predicate(check.fragment));
        self.all.push(Action::Hook(hook, place.path));
        Ok(())
    }

    fn call_complex(&mut self, place: Place<'r, 'a>, complex: ComplexId) -> Result<(), Problem> {
        let node = place.node;
        // An earlier use of the name has called it on the same value.
        if let Some(earlier) = self.binding(node)
            && earlier.operands.is_some()
            && earlier.node.op == node.op
        {
            return Ok(());
        }
        let hook = self.selection.hooks.add(Hook::Complex(complex));
        self.all.push(Action::Hook(hook, place.path));
        let count = self.vocabulary.complexes[complex].operand_count;
        let made = self.operand_count..self.operand_count + count;
        self.operand_count = made.end;

        // The name of a call, or of a pattern that makes nothing, is that of the matched value, unless
        // the result writes it as several operands.
        let is_taken_apart = match self.use_in_result(node) {
            Some(used) if node.children.is_empty() => operands::width(self.vocabulary, used)? > 1,
            _ => false,
        };
        if (node.is_leaf() || is_taken_apart)
            && !made.is_empty()
            && let Some(own) = self.bindings.iter_mut().find(|it| it.node.name == node.name)
        {
            own.operands.get_or_insert(made.clone());
        }

        let mut start = made.start;
        for child in &node.children {
            let end = start + operands::width(self.vocabulary, child)?;
            if end > made.end && !self.vocabulary.isa.schema.is_llvm() {
                return Err(Problem::new(format!(
                    "`{}` makes {}, which is too few for {}",
                    node.def_name(),
                    count_of(count, "operand"),
                    child.describe()
                )));
            }
            let end = end.min(made.end);
            self.check_made(child, start..end)?;
            self.bind_made(child, start..end)?;
            start = end;
        }
        Ok(())
    }

    /// Runs the predicates of `child`, which stands for the operands `made` by a complex pattern.
    fn check_made(&mut self, child: &Node<'a>, made: Range<usize>) -> Result<(), Problem> {
        // What is made need not be a node of the DAG, so it has no shape to be matched.
        let has_shape = !child.children.is_empty()
            || matches!(child.op, Op::Leaf(Leaf::Int(_) | Leaf::Splat(_)))
            || child.complex().is_some();
        if has_shape && !self.vocabulary.isa.schema.is_llvm() {
            return Err(Problem::new(format!(
                "{} is made by a complex pattern, so it cannot be matched any further",
                child.describe()
            ))
            .with_help("make the test in the code of the complex pattern"));
        }
        for check in &child.checks {
            let fragment = &self.vocabulary.fragments[check.fragment];
            if !fragment.conditions.is_empty() || fragment.operands.is_some() || made.len() != 1 {
                return Err(Problem::new(format!(
                    "`{}` cannot be tested on {}, which a complex pattern makes",
                    fragment.def.name(),
                    child.describe()
                ))
                .with_help("make the test in the code of the complex pattern"));
            }
            if fragment.code.is_some() {
                let hook = self.selection.hooks.add(Hook::Predicate(check.fragment));
                self.all.push(Action::Check(hook, made.start));
            }
        }
        Ok(())
    }

    /// Gives the name of `child` to the operands `made` by a complex pattern. If the name has a
    /// meaning already, the two must be the same in every part.
    fn bind_made(&mut self, child: &'r Node<'a>, made: Range<usize>) -> Result<(), Problem> {
        let Some(name) = child.name else { return Ok(()) };
        let earlier = match self.binding(child) {
            Some(Binding { operands: Some(operands), .. }) if !operands.is_empty() => {
                operands.clone()
            }
            Some(&Binding { path: Some(path), .. }) => {
                let value = self.capture(path);
                value..value + 1
            }
            _ => {
                self.bindings.push(Binding { node: child, path: None, operands: Some(made) });
                return Ok(());
            }
        };
        if earlier.len() != made.len() {
            return Err(Problem::new(format!(
                "`${name}` stands for {} in one place, and for {} in another",
                count_of(earlier.len(), "operand"),
                made.len()
            )));
        }
        for (first, second) in earlier.zip(made) {
            self.all.push(Action::Same(first, second));
        }
        Ok(())
    }
}
