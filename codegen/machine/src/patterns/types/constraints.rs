//! The list of constraints on the slots of one pattern or rewrite.

use tdgen_dsl::Record;

use super::profile::{ProfileConstraint, Requirement};
use super::relations::{Relation, TypeClass};
use super::sets::TypeSets;
use crate::isa::Mode;
use crate::patterns::ids::{Id, SetId, Slot, Slots};

/// Room for this many constraints spares most patterns the growing of a list.
const USUAL_COUNT: usize = 64;

#[derive(Clone, Copy)]
pub enum Constraint {
    Is(Slot, SetId),
    Within(Slot, TypeClass),
    Same(Slot, Slot),
    /// The first takes its type from the second, and tells it nothing.
    Follows(Slot, Slot),
    Related(Relation, Slot, Slot),
}

/// Where a constraint comes from, for an error to cite.
#[derive(Clone, Copy)]
pub enum Cause<'a> {
    /// A cast, a fragment, or the class of a leaf.
    Written(Record<'a>),
    Number,
    Profile {
        node: Record<'a>,
        constraint: Record<'a>,
    },
    Signature(Record<'a>),
    Operand {
        instruction: Record<'a>,
        name: &'a str,
        def: Record<'a>,
    },
    SameName(&'a str),
    /// A fragment uses one operand in several places.
    SameOperand,
    Replaces,
}

/// Why a constraint of a profile says nothing about one use of its node.
pub enum Inapplicable {
    /// The node has no result or operand with this number.
    NoOperand(usize),
    /// The operand should be a type, such as `i8`.
    NoType,
}

pub struct Constraints<'s, 'a> {
    pub sets: &'s TypeSets,
    pub all: Vec<(Constraint, Cause<'a>)>,
    pub slot_count: usize,
}

impl<'s, 'a> Constraints<'s, 'a> {
    pub fn new(sets: &'s TypeSets) -> Self {
        Constraints { sets, all: Vec::with_capacity(USUAL_COUNT), slot_count: 0 }
    }

    pub fn new_slots(&mut self, count: usize) -> Slots {
        let slots = Slots::new(Slot::new(self.slot_count), count);
        self.slot_count += count;
        slots
    }

    /// Every slot so far.
    pub fn slots(&self) -> Slots {
        Slots::new(Slot::new(0), self.slot_count)
    }

    pub fn add(&mut self, constraint: Constraint, cause: Cause<'a>) {
        self.all.push((constraint, cause));
    }

    /// `slot` has a type that `def` allows. Nothing is added if `def` does not tell.
    pub fn add_type_of(&mut self, slot: Slot, def: Record<'a>, cause: Cause<'a>) {
        if let Some(set) = self.sets.of(def) {
            self.add(Constraint::Is(slot, set), cause);
        }
    }

    /// Adds one constraint of the profile of `node`. `slots` has the results and then the operands.
    /// `type_operand` gives the type that an operand is, if it is one.
    pub fn add_from_profile(
        &mut self,
        node: Record<'a>,
        constraint: &ProfileConstraint<'a>,
        slots: &[Slot],
        type_operand: &dyn Fn(Slot) -> Option<Record<'a>>,
    ) -> Result<(), Inapplicable> {
        let cause = Cause::Profile { node, constraint: constraint.def };
        let slot = |number| slots.get(number).copied().ok_or(Inapplicable::NoOperand(number));
        let subject = slot(constraint.subject)?;
        match constraint.requirement {
            Requirement::Is(ty) => self.add_type_of(subject, ty, cause),
            Requirement::Pointer => self.add(Constraint::Is(subject, self.sets.pointer), cause),
            Requirement::Within(class) => self.add(Constraint::Within(subject, class), cause),
            Requirement::SameAs(other) => self.add(Constraint::Same(subject, slot(other)?), cause),
            Requirement::Related(relation, other) => {
                self.add(Constraint::Related(relation, subject, slot(other)?), cause);
            }
            Requirement::HasLanesOf(ty) => self.relate_type(ty, Relation::Lane, subject, cause),
            Requirement::NamesSmallerThan(other) => {
                let ty = type_operand(subject).ok_or(Inapplicable::NoType)?;
                self.relate_type(ty, Relation::Smaller, slot(other)?, cause);
            }
        }
        Ok(())
    }

    fn relate_type(&mut self, ty: Record<'a>, relation: Relation, other: Slot, cause: Cause<'a>) {
        let own = self.new_slots(1).first();
        self.add_type_of(own, ty, cause);
        self.add(Constraint::Related(relation, own, other), cause);
    }

    /// The default mode, and each that some constraint tells apart from it.
    pub fn modes(&self) -> Vec<Mode> {
        let mut modes = vec![Mode::DEFAULT];
        for (constraint, _) in &self.all {
            let Constraint::Is(_, set) = *constraint else { continue };
            for &(mode, _) in &self.sets[set].others {
                if let Err(position) = modes.binary_search(&mode) {
                    modes.insert(position, mode);
                }
            }
        }
        modes
    }
}
