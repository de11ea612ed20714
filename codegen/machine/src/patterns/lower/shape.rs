//! Turns a rule's source into tests: all that can be asked of the DAG without calling a hook.

use super::selection::Selection;
use crate::isa::Mode;
use crate::patterns::check::numbers;
use crate::patterns::ids::{PathId, ROOT};
use crate::patterns::normal_form::{Answer, Query, Question, Test, YES};
use crate::patterns::pattern::{Form, Typing};
use crate::patterns::problem::Problem;
use crate::patterns::tree::{Leaf, Node, Op};
use crate::patterns::vocabulary::Vocabulary;

/// A node of the source, and the way from the root to what it matches.
#[derive(Clone, Copy)]
pub(super) struct Place<'r, 'a> {
    pub node: &'r Node<'a>,
    pub path: PathId,
}

#[derive(Default)]
pub(super) struct Shape<'r, 'a> {
    pub tests: Vec<Test>,
    /// The nodes that are in the DAG, each after its operands.
    pub places: Vec<Place<'r, 'a>>,
    /// The first use of each name.
    pub named: Vec<Place<'r, 'a>>,
}

impl<'r, 'a> Shape<'r, 'a> {
    /// `modes` has the hardware modes that must hold, or must not.
    pub fn of(
        selection: &mut Selection<'a>,
        vocabulary: &Vocabulary<'a>,
        form: &'r Form<'a>,
        typing: &Typing,
        modes: &[(Mode, bool)],
    ) -> Result<Self, Problem> {
        let mut builder = Builder { selection, vocabulary, typing, shape: Shape::default() };
        builder.test_tree(&form.source, ROOT)?;
        let predicates = &vocabulary.isa.predicates;
        for predicate in predicates.indexes_of(&form.family.predicates) {
            if !predicates.all[predicate].is_empty() {
                builder.test(ROOT, Question::Predicate(predicate), YES);
            }
        }
        for &(mode, holds) in modes {
            builder.test(ROOT, Question::Mode(mode), Answer::Bool(holds));
        }
        Ok(builder.shape)
    }
}

struct Builder<'b, 'r, 'a> {
    selection: &'b mut Selection<'a>,
    vocabulary: &'b Vocabulary<'a>,
    typing: &'b Typing,
    shape: Shape<'r, 'a>,
}

impl<'r, 'a> Builder<'_, 'r, 'a> {
    fn test(&mut self, path: PathId, question: Question, answer: Answer) {
        let test = (self.selection.queries.add(Query { path, question }), answer);
        if !self.shape.tests.contains(&test) {
            self.shape.tests.push(test);
        }
    }

    fn test_tree(&mut self, node: &'r Node<'a>, path: PathId) -> Result<(), Problem> {
        self.test_node(node, path)?;
        self.test_repetition(node, path);
        // The children of a complex pattern are what it makes, and are not in the DAG.
        if node.complex().is_none() {
            for (index, child) in node.children.iter().enumerate() {
                let below = self.selection.operand_path(path, index);
                self.test_tree(child, below)?;
            }
        }
        for check in &node.checks {
            for &(question, answer) in &self.vocabulary.fragments[check.fragment].conditions {
                self.test(path, question, answer);
            }
        }
        self.test_atomicity(node, path);
        if path != ROOT {
            self.test_folding(node, path);
        }
        self.shape.places.push(Place { node, path });
        Ok(())
    }

    /// Tests the kind and the types of one node, and its value if it is a leaf.
    fn test_node(&mut self, node: &Node<'a>, path: PathId) -> Result<(), Problem> {
        let types = &self.vocabulary.isa.types;
        if let Some(kind) = self.selection.kind_of(node.op) {
            self.test(path, Question::Kind, Answer::Kind(kind));
        }
        for (result, &ty) in self.typing.types[node.slots].iter().enumerate() {
            let Some(ty) = ty else { continue };
            if ty == types.pointer {
                self.test(path, Question::IsPointer(result), YES);
            } else if ty != types.other {
                self.test(path, Question::Type(result), Answer::Type(ty));
            }
        }
        match node.op {
            Op::Leaf(leaf) => self.test_leaf(node, leaf, path)?,
            Op::Node(id) => {
                let info = &self.vocabulary.nodes[id];
                if info.profile.operand_count.is_none() && !info.properties.is_variadic {
                    let count = Answer::Int(node.children.len() as i64);
                    self.test(path, Question::OperandCount, count);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn test_leaf(&mut self, node: &Node<'a>, leaf: Leaf, path: PathId) -> Result<(), Problem> {
        let types = &self.vocabulary.isa.types;
        let unmatchable = || Problem::new(format!("`{}` cannot be matched", node.def_name()));
        match (leaf, node.def) {
            (Leaf::Int(number), _) => {
                let ty = self.typing.types[node.slots.first()];
                let number = numbers::extended(types, number, ty);
                self.test(path, Question::Constant, Answer::Int(number));
            }
            (Leaf::Splat(number), _) => self.test(path, Question::Splat, Answer::Int(number)),
            (Leaf::CondCode, Some(def)) => {
                let code = self.selection.cond_codes.id_of(&def).ok_or_else(unmatchable)?;
                self.test(path, Question::CondCode, Answer::CondCode(code));
            }
            (Leaf::ValueType, Some(def)) if node.name.is_none() => {
                let ty = types.meaning(def).get(self.typing.mode).only().ok_or_else(unmatchable)?;
                self.test(path, Question::NamedType, Answer::Type(ty));
            }
            (Leaf::SubRegIndex(_) | Leaf::NoRegister | Leaf::Undefined, _) => {
                return Err(unmatchable());
            }
            _ => {}
        }
        Ok(())
    }

    /// A second use of a name, or of a fragment's operand, must be the same value as the first.
    fn test_repetition(&mut self, node: &'r Node<'a>, path: PathId) {
        if node.name.is_some() {
            match self.shape.named.iter().find(|first| first.node.name == node.name) {
                Some(first) => self.test(path, Question::SameAs(first.path), YES),
                None => self.shape.named.push(Place { node, path }),
            }
        }
        if !node.copy_of.is_empty()
            && let Some(first) =
                self.shape.places.iter().find(|first| first.node.is_copy_like(node))
        {
            self.test(path, Question::SameAs(first.path), YES);
        }
    }

    /// `ld` and `st` are plain accesses, unless a fragment asks for another kind.
    fn test_atomicity(&mut self, node: &Node<'a>, path: PathId) {
        let vocabulary = self.vocabulary;
        if !vocabulary.is_load_or_store(node.op) {
            return;
        }
        let mut is_asked_for = false;
        for check in &node.checks {
            let fragment = &vocabulary.fragments[check.fragment];
            if let Some(is_atomic) = fragment.is_atomic {
                self.test(path, Question::IsAtomic, Answer::Bool(is_atomic));
            }
            is_asked_for |= fragment.is_atomic.is_some() || fragment.asks_for_ordering();
        }
        if !is_asked_for {
            self.test(path, Question::IsAtomic, Answer::Bool(false));
        }
    }

    /// A node with a chain must run just once. If a node between it and the root had another use,
    /// that use would be selected too, and would run it again.
    fn test_folding(&mut self, node: &Node<'a>, path: PathId) {
        let vocabulary = self.vocabulary;
        // What a complex pattern takes in is for its own code to judge.
        if node.complex().is_some() {
            return;
        }
        let has_chain = |node: &Node| vocabulary.properties(node.op).has_chain;
        let is_between = node.children.iter().any(|child| child.has(&has_chain));
        if is_between {
            self.test(path, Question::UseCount, Answer::Int(1));
        }
        // The count is of one result, and only the DAG knows of the uses of others.
        if has_chain(node) || (is_between && node.slots.len() > 1) {
            self.test(path, Question::CanFold, YES);
        }
    }
}
