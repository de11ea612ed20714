//! Pass 3, first half: trees become a list of constraints on the types of their nodes.

use std::ops::Range;

use tdgen_dsl::Record;

use super::flaw::{Flaw, count_of};
use super::operands::{self, Filling, wrong_count};
use super::operators::{ProfileConstraint, Requirement};
use super::relations::{Class, Relation};
use super::tree::{Leaf, Node, Op};
use super::vocabulary::{SetId, Vocabulary};
use crate::isa::release;

/// An index into the types of one pattern.
pub(super) type Slot = usize;

#[derive(Clone, Copy)]
pub(super) enum Demand {
    Is(Slot, SetId),
    Within(Slot, Class),
    Same(Slot, Slot),
    /// The first takes its type from the second, and tells it nothing.
    Follows(Slot, Slot),
    Related(Relation, Slot, Slot),
}

/// What an error cites.
#[derive(Clone, Copy)]
pub(super) enum Cause<'a> {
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

pub(super) struct Constraints<'v, 'a> {
    vocabulary: &'v Vocabulary<'a>,
    pub all: Vec<(Demand, Cause<'a>)>,
    pub slot_count: usize,
}

impl<'v, 'a> Constraints<'v, 'a> {
    pub fn new(vocabulary: &'v Vocabulary<'a>) -> Self {
        Constraints { vocabulary, all: Vec::new(), slot_count: 0 }
    }

    pub fn add(&mut self, demand: Demand, cause: Cause<'a>) {
        self.all.push((demand, cause));
    }

    fn add_is(&mut self, slot: Slot, types: Option<SetId>, cause: Cause<'a>) {
        self.all.extend(types.map(|types| (Demand::Is(slot, types), cause)));
    }

    fn new_slots(&mut self, count: usize) -> Range<Slot> {
        self.slot_count += count;
        self.slot_count - count..self.slot_count
    }

    /// Gives each node its slots, and adds what its casts say. That comes first, since a type of
    /// which nothing is known yet is soon taken to be a legal one.
    pub fn declare(&mut self, node: &mut Node<'a>) -> Result<(), Flaw> {
        node.slots = self.new_slots(self.vocabulary.result_count(node.op)?);
        for hint in &node.hints {
            let slot = node.slots.clone().nth(hint.result).ok_or_else(|| {
                Flaw::new(format!(
                    "`{}` has no result to be `{}`",
                    node.def_name(),
                    hint.from.name()
                ))
            })?;
            self.add(Demand::Is(slot, hint.types), Cause::Written(hint.from));
        }
        for child in &mut node.children {
            self.declare(child)?;
            if child.slots.is_empty() {
                return Err(Flaw::new(format!(
                    "`{}` has no result, so cannot be an operand",
                    child.def_name()
                )));
            }
        }
        Ok(())
    }

    /// Adds what the operators and leaves of a declared tree demand.
    pub fn gather(&mut self, node: &Node<'a>) -> Result<(), Flaw> {
        let Some(def) = node.def else {
            if let Op::Leaf(Leaf::Int(_)) = node.op {
                self.add(Demand::Within(node.slots.start, Class::Integer), Cause::Number);
            }
            return Ok(());
        };
        match node.op {
            Op::Leaf(_) | Op::ComplexCall(_) => self.leaf(node, def)?,
            Op::Intrinsic(index) => self.intrinsic(node, def, index)?,
            Op::Instruction(index) => self.instruction(node, def, index)?,
            Op::Transform if node.children.len() != 1 => {
                return Err(wrong_count(node, "1 operand"));
            }
            Op::Set | Op::Implicit => {
                return Err(Flaw::new(format!(
                    "`{}` can only head an instruction's own pattern",
                    def.name()
                )));
            }
            Op::Node(_) | Op::Transform | Op::Fragment(_) => {}
        }
        node.children.iter().try_for_each(|child| self.gather(child))?;
        if let Op::Node(index) = node.op {
            let info = &self.vocabulary.nodes[index];
            if let Some(count) = info.operand_count.filter(|&count| count != node.children.len()) {
                return Err(wrong_count(node, &count_of(count, "operand")));
            }
            info.constraints
                .iter()
                .try_for_each(|constraint| self.profile(node, def, constraint))?;
        }
        Ok(())
    }

    fn leaf(&mut self, node: &Node<'a>, def: Record<'a>) -> Result<(), Flaw> {
        let vocabulary = self.vocabulary;
        let types = match (node.op, node.name) {
            (Op::Leaf(Leaf::RegisterClass(_)), None) => Some(vocabulary.index_set),
            (Op::Leaf(Leaf::ValueType), None) => Some(vocabulary.other_set),
            (Op::Leaf(Leaf::Complex(_)), _) => vocabulary.types_of(def.get("Ty")?),
            (Op::ComplexCall(_), _) => {
                let ty: Record = def.get("Ty")?;
                vocabulary.types_of(ty).filter(|_| ty.name() != release::NO_TYPE)
            }
            _ => vocabulary.types_of(def),
        };
        self.add_is(node.slots.start, types, Cause::Written(def));
        Ok(())
    }

    fn intrinsic(&mut self, node: &Node<'a>, def: Record<'a>, index: usize) -> Result<(), Flaw> {
        let info = self.vocabulary.intrinsic(index)?;
        let (expected, given) = (info.params.len(), node.children.len());
        if given < expected || given > expected && !info.takes_more {
            return Err(wrong_count(node, &count_of(expected, "operand")));
        }
        for (slot, &ty) in numbered_slots(node).zip(info.results.iter().chain(&info.params)) {
            self.add_is(slot, self.vocabulary.types_of(ty), Cause::Signature(def));
        }
        Ok(())
    }

    fn instruction(
        &mut self,
        node: &Node<'a>,
        instruction: Record<'a>,
        index: usize,
    ) -> Result<(), Flaw> {
        let vocabulary = self.vocabulary;
        let mut slots = node.slots.clone();
        for (operand, slot) in
            vocabulary.isa.instructions.signature(index).results().zip(&mut slots)
        {
            let cause = Cause::Operand { instruction, name: operand.name, def: operand.def };
            self.add_is(slot, vocabulary.types_of(operand.def), cause);
        }
        if let Some(slot) = slots.next() {
            self.add_is(slot, vocabulary.implicit_result(index)?, Cause::Signature(instruction));
        }
        let fillings = operands::fillings(vocabulary, index, node)?;
        if let (release::INSERT_SUBREG, Some(result), Some(whole)) =
            (instruction.name(), node.slots.clone().next(), node.children.first())
        {
            self.add(Demand::Same(result, whole.slots.start), Cause::Signature(instruction));
        }
        for filling in fillings {
            if let Filling::Given { child, operand, def } = filling {
                let cause = Cause::Operand { instruction, name: operand.name, def };
                self.add_is(child.slots.start, vocabulary.types_of(def), cause);
            }
        }
        Ok(())
    }

    fn profile(
        &mut self,
        node: &Node<'a>,
        def: Record<'a>,
        constraint: &ProfileConstraint<'a>,
    ) -> Result<(), Flaw> {
        let (vocabulary, cause) =
            (self.vocabulary, Cause::Profile { node: def, constraint: constraint.def });
        let broken = |message: String| {
            Flaw::new(message).with_note_at("this constraint needs it", constraint.def)
        };
        let slot = |number: usize| {
            let missing =
                || broken(format!("`{}` has no result or operand number {number}", def.name()));
            numbered_slots(node).nth(number).ok_or_else(missing)
        };
        let subject = slot(constraint.subject)?;
        match constraint.requirement {
            Requirement::Is(ty) => self.add_is(subject, vocabulary.types_of(ty), cause),
            Requirement::Pointer => self.add(Demand::Is(subject, vocabulary.pointer_set), cause),
            Requirement::Within(class) => self.add(Demand::Within(subject, class), cause),
            Requirement::SameAs(other) => self.add(Demand::Same(subject, slot(other)?), cause),
            Requirement::Related(relation, other) => {
                self.add(Demand::Related(relation, subject, slot(other)?), cause);
            }
            Requirement::HasLanesOf(ty) => self.relate_type(ty, Relation::Lane, subject, cause),
            Requirement::NamesSmallerThan(other) => {
                let child = node.children.iter().find(|child| child.slots.start == subject);
                let ty = child
                    .filter(|child| child.op == Op::Leaf(Leaf::ValueType))
                    .and_then(|child| child.def);
                let ty = ty.ok_or_else(|| {
                    broken(format!("`{}` takes a type such as `i8` here", def.name()))
                })?;
                self.relate_type(ty, Relation::Smaller, slot(other)?, cause);
            }
        }
        Ok(())
    }

    fn relate_type(&mut self, ty: Record<'a>, relation: Relation, other: Slot, cause: Cause<'a>) {
        let own = self.new_slots(1).start;
        self.add_is(own, self.vocabulary.types_of(ty), cause);
        self.add(Demand::Related(relation, own, other), cause);
    }
}

/// The results and then the operands, as a profile numbers them.
fn numbered_slots(node: &Node<'_>) -> impl Iterator<Item = Slot> {
    node.slots.clone().chain(node.children.iter().map(|child| child.slots.start))
}
