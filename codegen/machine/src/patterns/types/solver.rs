//! Narrows a set of types for each slot until the constraints change nothing.
//!
//! One run is for one hardware mode. A contradiction leaves an empty set, which spreads. A constraint
//! is applied again only if one of its slots has changed.

use std::ops::Range;

use super::constraints::{Constraint, Constraints};
use crate::isa::{Mode, TypeSet};
use crate::patterns::ids::{IdVec, Slot, Slots};

/// The first constraint that left a slot with no type.
#[derive(Clone, Copy)]
pub struct Conflict {
    /// Its position among the constraints.
    pub constraint: usize,
    pub subject: SlotState,
    /// The other slot, if the constraint has two.
    pub other: Option<SlotState>,
}

/// What was known of a slot just before a conflict.
#[derive(Clone, Copy)]
pub struct SlotState {
    pub slot: Slot,
    pub types: Option<TypeSet>,
    /// The position of the constraint that last narrowed it.
    pub narrowed_by: Option<usize>,
}

pub struct Solver<'c, 'a> {
    pub constraints: &'c Constraints<'c, 'a>,
    pub mode: Mode,
    /// `None` where nothing is known.
    pub types: IdVec<Slot, Option<TypeSet>>,
    pub conflict: Option<Conflict>,
    changes: IdVec<Slot, Change>,
    /// For each constraint, the latest time at which it was known to change nothing.
    settled_at: Box<[Time]>,
    now: Time,
}

/// Goes up with each change to a slot.
type Time = usize;

/// The last change to a slot.
#[derive(Clone, Copy)]
struct Change {
    time: Time,
    /// The position of the last constraint that narrowed it.
    narrowed_by: Option<usize>,
}

impl<'c, 'a> Solver<'c, 'a> {
    pub fn new(constraints: &'c Constraints<'c, 'a>, mode: Mode) -> Self {
        let types = vec![None; constraints.slot_count].into();
        let changes = vec![Change { time: 1, narrowed_by: None }; constraints.slot_count].into();
        let settled_at = vec![0; constraints.all.len()].into();
        Solver { constraints, mode, types, conflict: None, changes, settled_at, now: 1 }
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
        let start = self.now;
        loop {
            let before = self.now;
            for position in positions.clone() {
                self.apply(position);
            }
            if self.now == before {
                return self.now != start;
            }
        }
    }

    /// Applies each `Follows` at `positions` whose slot is still open. Returns whether that changed
    /// anything.
    pub fn follow_where_open(&mut self, positions: Range<usize>) -> bool {
        let start = self.now;
        for position in positions {
            if let Constraint::Follows(slot, leader) = self.constraints.all[position].0
                && self.is_open(slot)
                && self.types[leader].is_some_and(|types| !types.is_empty())
            {
                self.apply(position);
            }
        }
        self.now != start
    }

    /// Whether `slot` could still be several types.
    pub fn is_open(&self, slot: Slot) -> bool {
        matches!(&self.types[slot], Some(types) if types.len() > 1)
    }

    /// Whether one of `slots` [is open](Self::is_open).
    pub fn has_open(&self, slots: Slots) -> bool {
        self.types[slots].iter().any(|types| matches!(types, Some(types) if types.len() > 1))
    }

    /// Leaves `slot` only the first of its types.
    pub fn choose_first_type(&mut self, slot: Slot) {
        self.types[slot] = self.types[slot].and_then(|types| types.first()).map(TypeSet::of);
        self.now += 1;
        self.changes[slot].time = self.now;
    }

    fn apply(&mut self, position: usize) {
        let constraint = &self.constraints.all[position].0;
        let (first, second) = match *constraint {
            Constraint::Is(slot, _) | Constraint::Within(slot, _) => (slot, slot),
            Constraint::Same(a, b) | Constraint::Follows(a, b) | Constraint::Related(_, a, b) => {
                (a, b)
            }
        };
        let (settled_at, start) = (self.settled_at[position], self.now);
        if self.changes[first].time <= settled_at && self.changes[second].time <= settled_at {
            return;
        }
        self.enforce(position, constraint);
        // Only a relation may find more to change in what it has just left.
        let is_relation = matches!(constraint, Constraint::Related(..));
        self.settled_at[position] = if is_relation { start } else { self.now };
    }

    fn enforce(&mut self, position: usize, constraint: &Constraint) {
        let sets = self.constraints.sets;
        let rules = &sets.rules;
        match *constraint {
            Constraint::Is(slot, set) => {
                let types = self.meet(slot, sets[set].get(self.mode));
                self.narrow(position, slot, &types, None);
            }
            Constraint::Within(slot, class) => {
                self.narrow(position, slot, &(self.or_legal(slot) & rules.members(class)), None);
            }
            Constraint::Follows(slot, leader) => {
                if let Some(types) = &self.types[leader] {
                    self.narrow(position, slot, &self.meet(slot, types), Some(leader));
                }
            }
            Constraint::Same(a, b) => {
                let both = match (&self.types[a], &self.types[b]) {
                    (_, Some(types)) => self.meet(a, types),
                    (Some(types), None) => *types,
                    (None, None) => return,
                };
                self.narrow(position, a, &both, Some(b));
                self.narrow(position, b, &both, Some(a));
            }
            Constraint::Related(relation, a, b) => {
                let (mut left, mut right) =
                    rules.relate(relation, self.or_legal(a), self.or_legal(b));
                // One slot on both sides must keep only what both allow, or the rounds would not end.
                if a == b {
                    left = left & right;
                    right = left;
                }
                self.narrow(position, a, &left, Some(b));
                self.narrow(position, b, &right, Some(a));
            }
        }
    }

    /// What is left of `types` by all that is known of `slot`.
    fn meet(&self, slot: Slot, types: &TypeSet) -> TypeSet {
        match &self.types[slot] {
            Some(known) if known != types => self.constraints.sets.rules.meet(*known, *types),
            _ => *types,
        }
    }

    fn or_legal(&self, slot: Slot) -> TypeSet {
        self.types[slot].unwrap_or(self.constraints.sets.rules.legal)
    }

    fn narrow(&mut self, constraint: usize, slot: Slot, types: &TypeSet, other: Option<Slot>) {
        if matches!(&self.types[slot], Some(known) if known == types) {
            return;
        }
        if types.is_empty() && self.conflict.is_none() {
            let state = |slot: Slot| SlotState {
                slot,
                types: self.types[slot],
                narrowed_by: self.changes[slot].narrowed_by,
            };
            self.conflict =
                Some(Conflict { constraint, subject: state(slot), other: other.map(state) });
        }
        self.now += 1;
        self.types[slot] = Some(*types);
        self.changes[slot] = Change { time: self.now, narrowed_by: Some(constraint) };
    }
}
