//! Narrows a set of types for each slot until the constraints change nothing.
//!
//! One run is for one hardware mode. A contradiction leaves an empty set, which spreads.

use std::ops::Range;

use super::constraints::{Constraint, Constraints};
use crate::isa::{Mode, TypeSet};
use crate::patterns::ids::{IdVec, Slot};

/// The first constraint that left a slot with no type.
#[derive(Clone, Copy)]
pub(crate) struct Conflict {
    /// Its position among the constraints.
    pub constraint: usize,
    pub subject: SlotState,
    /// The other slot, if the constraint has two.
    pub other: Option<SlotState>,
}

/// What was known of a slot just before a conflict.
#[derive(Clone, Copy)]
pub(crate) struct SlotState {
    pub slot: Slot,
    pub types: Option<TypeSet>,
    /// The position of the constraint that last narrowed it.
    pub narrowed_by: Option<usize>,
}

pub(crate) struct Solver<'c, 'a> {
    pub constraints: &'c Constraints<'c, 'a>,
    pub mode: Mode,
    /// `None` where nothing is known.
    pub types: IdVec<Slot, Option<TypeSet>>,
    narrowed_by: IdVec<Slot, Option<usize>>,
    pub conflict: Option<Conflict>,
}

impl<'c, 'a> Solver<'c, 'a> {
    pub fn new(constraints: &'c Constraints<'c, 'a>, mode: Mode) -> Self {
        let types = vec![None; constraints.slot_count].into();
        let narrowed_by = vec![None; constraints.slot_count].into();
        Solver { constraints, mode, types, narrowed_by, conflict: None }
    }

    /// A solver for each mode that matters, with all of `constraints` applied.
    pub fn solve_all(constraints: &'c Constraints<'c, 'a>) -> Vec<Self> {
        let mut solvers = Vec::new();
        for mode in constraints.modes() {
            let mut solver = Solver::new(constraints, mode);
            solver.propagate(0..constraints.all.len());
            solvers.push(solver);
        }
        solvers
    }

    /// Applies the constraints at `positions` until they change nothing. Returns whether they did.
    pub fn propagate(&mut self, positions: Range<usize>) -> bool {
        let mut has_ever_changed = false;
        loop {
            let mut has_changed = false;
            for position in positions.clone() {
                has_changed |= self.apply(position);
            }
            if !has_changed {
                return has_ever_changed;
            }
            has_ever_changed = true;
        }
    }

    /// Applies each `Follows` at `positions` whose slot is still open. Returns whether that changed
    /// anything.
    pub fn follow_where_open(&mut self, positions: Range<usize>) -> bool {
        let mut has_changed = false;
        for position in positions {
            if let Constraint::Follows(slot, leader) = self.constraints.all[position].0
                && self.is_open(slot)
                && self.types[leader].is_some_and(|types| !types.is_empty())
            {
                has_changed |= self.apply(position);
            }
        }
        has_changed
    }

    /// Whether `slot` could still be several types.
    pub fn is_open(&self, slot: Slot) -> bool {
        self.types[slot].is_some_and(|types| types.len() > 1)
    }

    /// Returns whether a slot changed.
    fn apply(&mut self, position: usize) -> bool {
        let sets = self.constraints.sets;
        let rules = &sets.rules;
        let meet = |old: Option<TypeSet>, new| old.map_or(new, |old| rules.meet(old, new));
        let or_legal = |slot: Slot| self.types[slot].unwrap_or(rules.legal);
        match self.constraints.all[position].0 {
            Constraint::Is(slot, set) => {
                let types = meet(self.types[slot], *sets[set].get(self.mode));
                self.narrow(position, slot, types, None)
            }
            Constraint::Within(slot, class) => {
                self.narrow(position, slot, or_legal(slot) & rules.members(class), None)
            }
            Constraint::Follows(slot, leader) => {
                let Some(types) = self.types[leader] else { return false };
                self.narrow(position, slot, meet(self.types[slot], types), Some(leader))
            }
            Constraint::Same(a, b) if self.types[a] == self.types[b] => false,
            Constraint::Same(a, b) => {
                let both = match (self.types[a], self.types[b]) {
                    (old, Some(new)) => meet(old, new),
                    (old, None) => old.unwrap_or_default(),
                };
                self.narrow(position, a, both, Some(b)) | self.narrow(position, b, both, Some(a))
            }
            Constraint::Related(relation, a, b) => {
                let (mut left, mut right) = rules.relate(relation, or_legal(a), or_legal(b));
                // One slot on both sides must keep only what both allow, or the rounds would not end.
                if a == b {
                    left = left & right;
                    right = left;
                }
                self.narrow(position, a, left, Some(b)) | self.narrow(position, b, right, Some(a))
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
            let state = |slot: Slot| SlotState {
                slot,
                types: self.types[slot],
                narrowed_by: self.narrowed_by[slot],
            };
            self.conflict =
                Some(Conflict { constraint, subject: state(slot), other: other.map(state) });
        }
        self.types[slot] = Some(types);
        self.narrowed_by[slot] = Some(constraint);
        true
    }
}
