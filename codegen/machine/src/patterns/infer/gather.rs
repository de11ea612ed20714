//! Turns a tree into constraints on the types of its nodes.

use tdgen_dsl::Record;

use crate::isa::release;
use crate::patterns::ids::{IntrinsicId, NodeId, Slot};
use crate::patterns::operands::{self, Input};
use crate::patterns::problem::{Problem, count_of};
use crate::patterns::tree::{Leaf, Node, Op};
use crate::patterns::types::{Cause, Constraint, Constraints, Inapplicable, TypeClass};
use crate::patterns::vocabulary::Vocabulary;

pub(super) struct Gatherer<'v, 'a> {
    vocabulary: &'v Vocabulary<'a>,
    pub constraints: Constraints<'v, 'a>,
}

impl<'v, 'a> Gatherer<'v, 'a> {
    pub fn new(vocabulary: &'v Vocabulary<'a>) -> Self {
        Gatherer { vocabulary, constraints: Constraints::new(&vocabulary.types) }
    }

    /// Gives each node its slots, and adds what its casts say. That comes first, since a type of
    /// which nothing is known yet is soon taken to be a legal one.
    pub fn declare(&mut self, node: &mut Node<'a>) -> Result<(), Problem> {
        node.slots = self.constraints.new_slots(self.vocabulary.result_count(node.op)?);
        for annotation in &node.annotations {
            let Some(slot) = node.slots.get(annotation.result) else {
                let (name, ty) = (node.def_name(), annotation.from.name());
                return Err(Problem::new(format!("`{name}` has no result to be `{ty}`")));
            };
            let cause = Cause::Written(annotation.from);
            self.constraints.add(Constraint::Is(slot, annotation.types), cause);
        }
        for child in &mut node.children {
            self.declare(child)?;
            if child.slots.is_empty() {
                let name = child.def_name();
                return Err(Problem::new(format!(
                    "`{name}` has no result, so cannot be an operand"
                )));
            }
        }
        Ok(())
    }

    /// Adds what the operators and leaves of a declared tree demand.
    pub fn gather(&mut self, node: &Node<'a>) -> Result<(), Problem> {
        let Some(def) = node.def else {
            if let Op::Leaf(Leaf::Int(_)) = node.op {
                let is_integer = Constraint::Within(node.slots.first(), TypeClass::Integer);
                self.constraints.add(is_integer, Cause::Number);
            }
            return Ok(());
        };
        match node.op {
            Op::Leaf(_) | Op::ComplexCall(_) => self.leaf(node, def)?,
            Op::Intrinsic(intrinsic) => self.intrinsic(node, def, intrinsic)?,
            Op::Instruction(index) => self.instruction(node, def, index)?,
            Op::Transform if node.children.len() != 1 => {
                return Err(operands::wrong_count(node, "1 operand"));
            }
            Op::Set | Op::Implicit => {
                let message =
                    format!("`{}` can only head an instruction's own pattern", def.name());
                return Err(Problem::new(message));
            }
            Op::Node(_) | Op::Transform | Op::Fragment(_) => {}
        }
        for child in &node.children {
            self.gather(child)?;
        }
        if let Op::Node(id) = node.op {
            self.profile(node, def, id)?;
        }
        Ok(())
    }

    fn leaf(&mut self, node: &Node<'a>, def: Record<'a>) -> Result<(), Problem> {
        let vocabulary = self.vocabulary;
        let types = match (node.op, node.name) {
            (Op::Leaf(Leaf::RegisterClass(_)), None) => Some(vocabulary.index_set),
            (Op::Leaf(Leaf::ValueType), None) => Some(vocabulary.other_set),
            (Op::Leaf(Leaf::Complex(_)), _) => vocabulary.types.of(def.get("Ty")?),
            (Op::ComplexCall(_), _) => {
                let ty: Record = def.get("Ty")?;
                if ty.name() == release::NO_TYPE { None } else { vocabulary.types.of(ty) }
            }
            _ => vocabulary.types.of(def),
        };
        if let Some(types) = types {
            self.constraints.add(Constraint::Is(node.slots.first(), types), Cause::Written(def));
        }
        Ok(())
    }

    fn intrinsic(
        &mut self,
        node: &Node<'a>,
        def: Record<'a>,
        intrinsic: IntrinsicId,
    ) -> Result<(), Problem> {
        let info = self.vocabulary.intrinsic(intrinsic)?;
        let (expected, given) = (info.params.len(), node.children.len());
        if given < expected || (given > expected && !info.takes_more) {
            return Err(operands::wrong_count(node, &count_of(expected, "operand")));
        }
        let types = info.results.iter().chain(&info.params);
        for (slot, &ty) in results_and_operands(node).into_iter().zip(types) {
            self.constraints.add_type_of(slot, ty, Cause::Signature(def));
        }
        Ok(())
    }

    fn instruction(
        &mut self,
        node: &Node<'a>,
        instruction: Record<'a>,
        index: usize,
    ) -> Result<(), Problem> {
        let vocabulary = self.vocabulary;
        let signature = vocabulary.isa.instructions.signature(index);
        let mut slots = node.slots.iter();
        for (operand, slot) in signature.results().zip(&mut slots) {
            let cause = Cause::Operand { instruction, name: operand.name, def: operand.def };
            self.constraints.add_type_of(slot, operand.def, cause);
        }
        if let Some(slot) = slots.next()
            && let Some(types) = vocabulary.instruction(index)?.implicit_result
        {
            self.constraints.add(Constraint::Is(slot, types), Cause::Signature(instruction));
        }
        let inputs = operands::inputs(vocabulary, index, node)?;
        if instruction.name() == release::INSERT_SUBREG
            && let Some(result) = node.slots.get(0)
            && let Some(whole) = node.children.first()
        {
            let same = Constraint::Same(result, whole.slots.first());
            self.constraints.add(same, Cause::Signature(instruction));
        }
        for input in inputs {
            if let Input::Given { child, operand, def } = input {
                let cause = Cause::Operand { instruction, name: operand.name, def };
                self.constraints.add_type_of(child.slots.first(), def, cause);
            }
        }
        Ok(())
    }

    fn profile(&mut self, node: &Node<'a>, def: Record<'a>, id: NodeId) -> Result<(), Problem> {
        let profile = &self.vocabulary.nodes[id].profile;
        if let Some(count) = profile.operand_count
            && count != node.children.len()
        {
            return Err(operands::wrong_count(node, &count_of(count, "operand")));
        }
        let slots = results_and_operands(node);
        let type_operand = |slot: Slot| {
            let child = node.children.iter().find(|child| child.slots.first() == slot)?;
            if child.op == Op::Leaf(Leaf::ValueType) { child.def } else { None }
        };
        for constraint in &profile.constraints {
            let added = self.constraints.add_from_profile(def, constraint, &slots, &type_operand);
            let message = match added {
                Ok(()) => continue,
                Err(Inapplicable::NoOperand(number)) => {
                    format!("`{}` has no result or operand number {number}", def.name())
                }
                Err(Inapplicable::NoType) => {
                    format!("`{}` takes a type such as `i8` here", def.name())
                }
            };
            return Err(
                Problem::new(message).with_note_at("this constraint needs it", constraint.def)
            );
        }
        Ok(())
    }
}

/// The slots of `node` as a profile numbers them.
fn results_and_operands(node: &Node<'_>) -> Vec<Slot> {
    let mut slots = Vec::with_capacity(node.slots.len() + node.children.len());
    node.slots.iter().for_each(|slot| slots.push(slot));
    node.children.iter().for_each(|child| slots.push(child.slots.first()));
    slots
}
