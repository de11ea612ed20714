//! A pattern once its fragments are inlined and its types are known.

use std::sync::Arc;

use tdgen_dsl::Record;

use super::ids::{IdVec, Slot};
use super::tree::{Node, Replacement};
use crate::isa::{Mode, TypeSet, Vt};

/// What all the forms of one `Pattern`, or of one instruction's own, have in common.
pub struct TypedPattern<'a> {
    /// The `Pattern` or the instruction.
    pub def: Record<'a>,
    /// With the prelude, also those of the instructions in the result.
    pub predicates: Vec<Record<'a>>,
    pub added_complexity: i64,
    pub result: Node<'a>,
    pub replacements: Vec<Replacement>,
    /// The default mode's comes first.
    pub typings: Vec<Typing>,
}

/// One tree that a pattern matches. It has one for each alternative of its fragments, and more
/// for their variants, in which operands are swapped or regrouped.
#[derive(Clone)]
pub struct Form<'a> {
    pub family: Arc<TypedPattern<'a>>,
    pub source: Node<'a>,
}

impl Form<'_> {
    /// The typings of the modes in which it is possible, each with its index among the pattern's.
    pub fn typings(&self) -> impl Iterator<Item = (usize, &Typing)> + Clone {
        let is_possible =
            |typing: &Typing| typing.allows(&self.source) && typing.allows(&self.family.result);
        self.family.typings.iter().enumerate().filter(move |(_, typing)| is_possible(typing))
    }
}

/// The type of each slot in one mode. A slot has none if its tree is impossible in that mode.
#[derive(Debug, PartialEq, Eq)]
pub struct Typing {
    pub mode: Mode,
    pub types: IdVec<Slot, Option<Vt>>,
    /// The slots that could be several types. Only a fragment's transform may be, since it needs none.
    pub open: Vec<(Slot, TypeSet)>,
    /// Whether every slot has a type.
    pub is_complete: bool,
}

impl Typing {
    /// Every type that `slot` could be.
    pub fn set_at(&self, slot: Slot) -> Option<TypeSet> {
        match self.open.iter().find(|(other, _)| *other == slot) {
            Some(&(_, set)) => Some(set),
            None => self.types[slot].map(TypeSet::of),
        }
    }

    /// Whether every node of `tree` has its types.
    pub fn allows(&self, tree: &Node<'_>) -> bool {
        self.is_complete || !tree.has(&|node| self.types[node.slots].contains(&None))
    }
}
