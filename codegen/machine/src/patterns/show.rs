//! Writes a tree in the notation of the comments in `llvm-tblgen -gen-dag-isel`.

use std::borrow::Cow;
use std::fmt;

use super::ids::Id;
use super::pattern::Typing;
use super::tree::{Leaf, Node, Op};
use super::vocabulary::Vocabulary;
use crate::isa::{TypeSet, release};

pub(super) struct Shown<'n, 'a> {
    pub vocabulary: &'n Vocabulary<'a>,
    /// Without one, the tree is shown much as it would be written.
    pub typing: Option<&'n Typing>,
    pub node: &'n Node<'a>,
}

impl fmt::Display for Shown<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = " ";
        if let (Op::Intrinsic(id), Some(_)) = (self.node.op, self.typing) {
            // In LLVM's DAG, an intrinsic's number is the first operand of a common node.
            write!(f, "({}", self.intrinsic_node())?;
            self.write_result_types(f)?;
            write!(f, " {}", id.index() + 1)?;
            self.write_types(f, TypeSet::of(self.vocabulary.isa.types.pointer))?;
            separator = ", ";
        } else {
            self.write_operator(f)?;
            self.write_result_types(f)?;
        }
        for node in &self.node.children {
            write!(f, "{separator}{}", Shown { node, ..*self })?;
            separator = ", ";
        }
        if !self.node.is_leaf() {
            f.write_str(")")?;
        }
        self.write_suffixes(f)
    }
}

impl Shown<'_, '_> {
    fn intrinsic_node(&self) -> &'static str {
        let [without_result, with_chain, without_chain] = release::INTRINSIC_NODES;
        if self.node.slots.is_empty() {
            without_result
        } else if self.vocabulary.properties(self.node.op).has_chain {
            with_chain
        } else {
            without_chain
        }
    }

    fn write_operator(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.node.op, self.node.def) {
            (Op::Leaf(Leaf::Int(number)), _) => write!(f, "{number}"),
            (_, None) => f.write_str("?"),
            (Op::Leaf(_), Some(def)) => f.write_str(&escaped(def.name())),
            (_, Some(def)) => write!(f, "({}", escaped(def.name())),
        }
    }

    fn write_result_types(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(typing) = self.typing else { return Ok(()) };
        for slot in self.node.slots.iter() {
            if let Some(set) = typing.set_at(slot) {
                self.write_types(f, set)?;
            }
        }
        Ok(())
    }

    fn write_types(&self, f: &mut fmt::Formatter<'_>, set: TypeSet) -> fmt::Result {
        let mut before = ":{ *:[";
        for ty in set.iter() {
            f.write_str(before)?;
            f.write_str(&escaped(self.vocabulary.isa.types[ty].label))?;
            before = " ";
        }
        f.write_str("] }")
    }

    /// The node's predicates, transform and names. Scopes are shown only along with types.
    fn write_suffixes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shows_scopes = self.typing.is_some();
        for check in &self.node.checks {
            f.write_str("<<P:")?;
            if shows_scopes && let Some(scope) = check.scope {
                write!(f, "{}:", scope.index())?;
            }
            let fragment = self.vocabulary.fragments[check.fragment].def;
            write!(f, "Predicate_{}>>", escaped(fragment.name()))?;
        }
        if let Some(transform) = self.node.transform {
            write!(f, "<<X:{}>>", escaped(transform.name()))?;
        }
        if let Some(name) = self.node.name {
            write!(f, ":${}", escaped(name))?;
        }
        if shows_scopes {
            for (scope, name) in &self.node.check_operands {
                write!(f, ":$pred:{}:{}", scope.index(), escaped(name))?;
            }
        }
        Ok(())
    }
}

/// A name cannot start a line of its own, or reach the terminal as an escape.
pub(super) fn escaped(name: &str) -> Cow<'_, str> {
    if name.contains(|letter| !matches!(letter, ' '..='~')) {
        name.escape_debug().to_string().into()
    } else {
        name.into()
    }
}
