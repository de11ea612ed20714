//! Pass 3, second half: narrows a set of types for each slot until the constraints change nothing.
//!
//! One run is for one hardware mode. A contradiction leaves an empty set, which spreads.

use std::ops::Range;

use super::constraints::{Cause, Demand, Slot};
use super::vocabulary::Vocabulary;
use crate::isa::{Mode, TypeSet};

/// The first constraint that left a slot with no type.
#[derive(Clone, Copy)]
pub(super) struct Conflict {
    pub constraint: usize,
    pub subject: Standing,
    /// The other slot, if the constraint has two.
    pub other: Option<Standing>,
}

/// What was known of a slot.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub slot: Slot,
    pub types: Option<TypeSet>,
    /// The constraint that last narrowed it.
    pub narrowed_by: Option<usize>,
}

pub(super) struct Solver<'c, 'a> {
    vocabulary: &'c Vocabulary<'a>,
    constraints: &'c [(Demand, Cause<'a>)],
    pub mode: Mode,
    /// `None` where nothing is known.
    pub types: Vec<Option<TypeSet>>,
    narrowed_by: Vec<Option<usize>>,
    pub conflict: Option<Conflict>,
}

impl<'c, 'a> Solver<'c, 'a> {
    pub fn new(
        vocabulary: &'c Vocabulary<'a>,
        constraints: &'c [(Demand, Cause<'a>)],
        slot_count: usize,
        mode: Mode,
    ) -> Self {
        let (types, narrowed_by) = (vec![None; slot_count], vec![None; slot_count]);
        Solver { vocabulary, constraints, mode, types, narrowed_by, conflict: None }
    }

    /// Returns whether anything changed.
    pub fn settle(&mut self, constraints: Range<usize>) -> bool {
        let mut rounds = 0;
        while constraints.clone().fold(false, |changed, index| self.apply(index) | changed) {
            rounds += 1;
        }
        rounds > 0
    }

    /// Applies those of `constraints` by which a slot follows another, where that slot is still open.
    /// Returns whether anything changed.
    pub fn settle_open(&mut self, constraints: Range<usize>) -> bool {
        let mut has_changed = false;
        for index in constraints {
            if let Demand::Follows(slot, leader) = self.constraints[index].0
                && self.is_open(slot)
                && self.types[leader].is_some_and(|types| !types.is_empty())
            {
                has_changed |= self.apply(index);
            }
        }
        has_changed
    }

    fn apply(&mut self, index: usize) -> bool {
        let rules = &self.vocabulary.rules;
        let meet = |old: Option<TypeSet>, new| old.map_or(new, |old| rules.meet(old, new));
        let or_legal = |slot: Slot| self.types[slot].unwrap_or(rules.legal);
        match self.constraints[index].0 {
            Demand::Is(slot, set) => {
                let types = meet(self.types[slot], *self.vocabulary.sets[set].get(self.mode));
                self.narrow(index, slot, types, None)
            }
            Demand::Within(slot, class) => {
                self.narrow(index, slot, or_legal(slot) & rules.members(class), None)
            }
            Demand::Follows(slot, leader) => self.types[leader].is_some_and(|types| {
                self.narrow(index, slot, meet(self.types[slot], types), Some(leader))
            }),
            Demand::Same(a, b) if self.types[a] == self.types[b] => false,
            Demand::Same(a, b) => {
                let both = match (self.types[a], self.types[b]) {
                    (old, Some(new)) => meet(old, new),
                    (old, None) => old.unwrap_or_default(),
                };
                self.narrow(index, a, both, Some(b)) | self.narrow(index, b, both, Some(a))
            }
            Demand::Related(relation, a, b) => {
                let (left, right) = rules.relate(relation, or_legal(a), or_legal(b));
                // One slot on both sides must keep only what both allow, or the rounds would not end.
                let (left, right) =
                    if a == b { (left & right, left & right) } else { (left, right) };
                self.narrow(index, a, left, Some(b)) | self.narrow(index, b, right, Some(a))
            }
        }
    }

    fn narrow(
        &mut self,
        constraint: usize,
        slot: Slot,
        types: TypeSet,
        other: Option<Slot>,
    ) -> bool {
        if self.types[slot] == Some(types) {
            return false;
        }
        if types.is_empty() && self.conflict.is_none() {
            let standing = |slot| Standing {
                slot,
                types: self.types[slot],
                narrowed_by: self.narrowed_by[slot],
            };
            self.conflict =
                Some(Conflict { constraint, subject: standing(slot), other: other.map(standing) });
        }
        (self.types[slot], self.narrowed_by[slot]) = (Some(types), Some(constraint));
        true
    }

    pub fn is_open(&self, slot: Slot) -> bool {
        self.types[slot].is_some_and(|types| types.len() > 1)
    }
}

/// The default mode, and each that a set among `constraints` tells apart from it.
pub(super) fn modes_in(
    vocabulary: &Vocabulary<'_>,
    constraints: &[(Demand, Cause<'_>)],
) -> Vec<Mode> {
    let mut modes = vec![Mode::DEFAULT];
    for (demand, _) in constraints {
        if let Demand::Is(_, set) = demand {
            modes.extend(vocabulary.sets[*set].others.iter().map(|(mode, _)| *mode));
        }
    }
    modes.sort();
    modes.dedup();
    modes
}
