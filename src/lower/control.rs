//! Lowers blocks, their phis and their branches.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{ENTRY, Lowering};
use crate::dag::{Op, Step};
use crate::error::Fallible;
use crate::ir::{BlockId, Instruction, Operand, Operation};
use crate::target::Fields;
use crate::types::Type;

/// The variables of a function's phis.
struct Phis<'a> {
    /// By the value that the phi defines: one for each register of each field.
    variables: FxHashMap<usize, Range<usize>>,
    /// For each block, what it must write to which of them.
    writes: Vec<Vec<(Range<usize>, &'a Operand)>>,
}

impl<'a> Lowering<'a> {
    pub(super) fn blocks(&mut self) -> Fallible<()> {
        let phis = self.phis()?;
        for (rank, &block) in self.order.blocks.iter().enumerate() {
            self.block = block;
            if block != ENTRY {
                self.dag.step(Step::Label(block.0), []);
            }
            let instructions = &self.function.blocks[block.0].instructions;
            let Some((last, rest)) = instructions.split_last() else { continue };
            for instruction in rest {
                self.dag.origin.position = instruction.position;
                let fields = match (&instruction.operation, instruction.defines) {
                    (Operation::Phi(_), Some(id)) => {
                        self.read_phi(instruction, phis.variables[&id.0].clone())
                    }
                    _ => self.instruction(instruction)?,
                };
                if let Some(id) = instruction.defines {
                    self.define(id, fields);
                }
            }
            self.dag.origin.position = last.position;
            for (variables, operand) in &phis.writes[block.0] {
                self.write_phi(variables.clone(), operand)?;
            }
            self.terminator(last, self.order.blocks.get(rank + 1).copied())?;
        }
        Ok(())
    }

    fn phis(&mut self) -> Fallible<Phis<'a>> {
        let blocks = &self.function.blocks;
        let mut phis =
            Phis { variables: FxHashMap::default(), writes: vec![Vec::new(); blocks.len()] };
        for block in &self.order.blocks {
            for phi in &blocks[block.0].instructions {
                let (Operation::Phi(sources), Some(id)) = (&phi.operation, phi.defines) else {
                    break;
                };
                if *block == ENTRY {
                    return Err(phi.position.error("the first block cannot have a `phi`"));
                }
                let first = self.dag.frame.variables.len();
                for ty in phi.shape.fields().into_iter().map(|field| field.ty.in_graph()) {
                    let part = self.register_type(ty);
                    self.dag.frame.variables.extend(vec![part; ty.lanes / part.lanes]);
                }
                let variables = first..self.dag.frame.variables.len();
                let incoming: FxHashMap<_, _> = sources.iter().zip(&phi.operands).collect();
                for before in &self.order.predecessors[block.0] {
                    let operand = incoming.get(before).ok_or_else(|| {
                        phi.position.error("this `phi` has no value for a block that leads to it")
                    })?;
                    phis.writes[before.0].push((variables.clone(), operand));
                }
                phis.variables.insert(id.0, variables);
            }
        }
        Ok(phis)
    }

    /// The type of the registers that a value is kept in from one block to another.
    fn register_type(&self, ty: Type) -> Type {
        let pair = Type { lanes: 2, ..ty };
        if ty.lanes.is_multiple_of(2) && self.target.has_register(pair) {
            pair
        } else {
            ty.lane.into()
        }
    }

    fn read_phi(&mut self, phi: &Instruction, mut variables: Range<usize>) -> Fields {
        let mut fields = Fields::new();
        for ty in phi.shape.fields().into_iter().map(|field| field.ty.in_graph()) {
            let mut lanes = Vec::new();
            for variable in variables.by_ref().take(ty.lanes / self.register_type(ty).lanes) {
                let part = self.dag.read_variable(variable);
                lanes.extend(self.dag.lanes(part));
            }
            fields.push(self.dag.join(lanes));
        }
        fields
    }

    fn write_phi(&mut self, mut variables: Range<usize>, operand: &Operand) -> Fallible<()> {
        for field in self.fields(operand)? {
            let ty = self.dag.ty(field);
            let width = self.register_type(ty).lanes;
            for (first, variable) in (0..ty.lanes).step_by(width).zip(variables.by_ref()) {
                let part = self.dag.slice(field, first, width);
                self.dag.step(Step::Write(variable), [part]);
            }
        }
        Ok(())
    }

    /// `next` is the block that follows, which needs no branch.
    fn terminator(&mut self, last: &Instruction, next: Option<BlockId>) -> Fallible<()> {
        if last.opcode == "ret" {
            let result = self.values(&last.operands)?;
            return self.target.leave(&mut self.dag, self.function, &result);
        }
        self.memory(last.opcode)?;
        let otherwise = match (&last.operation, &last.operands[..]) {
            (Operation::Branch(targets), []) => targets[0],
            (Operation::Branch(targets), [condition]) => {
                let mut condition = self.value(condition)?;
                let (mut taken, mut otherwise) = (targets[0], targets[1]);
                if Some(taken) == next {
                    condition = self.dag.with_constant("xor", condition, 1);
                    (taken, otherwise) = (otherwise, taken);
                }
                self.dag.branch(Some(condition), taken.0);
                otherwise
            }
            (Operation::Switch(targets), [subject, cases @ ..]) => {
                let value = self.value(subject)?;
                for (case, target) in cases.iter().zip(&targets[1..]) {
                    let case = self.value(case)?;
                    let is_it = self.dag.compare_integers("SETEQ", value, case, subject.ty());
                    self.dag.branch(Some(is_it), target.0);
                }
                targets[0]
            }
            _ => {
                self.dag.unflagged(Op::Effect("unreachable"), &[], []);
                return Ok(());
            }
        };
        if Some(otherwise) != next {
            self.dag.branch(None, otherwise.0);
        }
        Ok(())
    }
}
