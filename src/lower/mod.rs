//! Turns a function of IR into a graph.
//!
//! Aggregates become their fields, pointers become `i64`, and each integer is held in a type that
//! the rules know. What can never run is left out.

mod bits;
mod calls;
mod control;
mod copies;
mod instructions;
mod integers;
mod intrinsics;
mod memory;
mod order;
mod wide;

pub(crate) use calls::{check_signature, float_result};
pub(crate) use copies::Contents;
pub(crate) use memory::Place;
use order::Order;
use smallvec::smallvec;

use crate::attributes;
use crate::dag::{Dag, Value};
use crate::error::{Fallible, Problem};
use crate::ir::{BlockId, Entity, Function, GlobalId, LocalId, Module, Operand, Source};
use crate::target::{Fields, Memory, Target};
use crate::types::{GENERIC, Scalar};

const ENTRY: BlockId = BlockId(0);

pub(crate) fn function(module: &Module, function: &Function, target: &dyn Target) -> Fallible<Dag> {
    attributes::check(target, &function.header.attributes)?;
    attributes::check_slots(target, &function.signature)?;
    let mut lowering = Lowering {
        dag: Dag::default(),
        module,
        function,
        target,
        order: &Order::of(function),
        block: ENTRY,
        values: vec![None; function.use_counts.len()],
    };
    // The first labels are those of the blocks.
    lowering.dag.frame.label_count = function.blocks.len();
    lowering.dag.origin.position = function.header.position;
    for (index, fields) in target.enter(&mut lowering.dag, function)?.into_iter().enumerate() {
        lowering.define(LocalId(index), fields);
    }
    lowering.blocks()?;
    Ok(lowering.dag)
}

struct Lowering<'a> {
    dag: Dag,
    module: &'a Module,
    function: &'a Function,
    target: &'a dyn Target,
    order: &'a Order,
    /// The one that is being lowered.
    block: BlockId,
    /// Each local value that has been lowered, and its block.
    values: Vec<Option<(Fields, BlockId)>>,
}

impl<'a> Lowering<'a> {
    fn define(&mut self, id: LocalId, fields: Fields) {
        self.values[id.0] = Some((fields, self.block));
    }

    /// An error at the current instruction.
    fn error(&self, message: String) -> Problem {
        self.dag.origin.position.error(message)
    }

    /// The target's memory, which `what` needs.
    fn memory(&self, what: &str) -> Fallible<&'a dyn Memory> {
        self.target.memory().ok_or_else(|| {
            let scope = "where a function is one block that neither calls nor touches memory";
            self.error(format!("`{what}` is not supported on {}, {scope}", self.target.processor()))
        })
    }

    /// An operand that the reader has made sure is no aggregate.
    fn value(&mut self, operand: &Operand) -> Fallible<Value> {
        Ok(self.fields(operand)?[0])
    }

    fn values(&mut self, operands: &[Operand]) -> Fallible<Fields> {
        let mut values = Fields::new();
        for operand in operands {
            values.extend(self.fields(operand)?);
        }
        Ok(values)
    }

    fn fields(&mut self, operand: &Operand) -> Fallible<Fields> {
        let ty = operand.ty().in_graph();
        Ok(match &operand.source {
            Source::Local(id) => return self.local(*id, operand),
            Source::Expression(expression) => return self.instruction(expression),
            Source::Global(id) => smallvec![self.global(*id, operand)?],
            Source::Undefined | Source::Zero => {
                let bits = operand.number().map(|_| 0);
                let types = operand.shape.fields().into_iter().map(|field| field.ty.in_graph());
                types.map(|ty| self.dag.constant(ty.lane, &vec![bits; ty.lanes])).collect()
            }
            Source::Bits(bits) => {
                let halves = [*bits as u64, (bits >> 64) as u64].map(Some);
                smallvec![self.dag.constant(ty.lane, &halves[..ty.lanes])]
            }
            Source::Bytes(bytes) => {
                bytes.iter().map(|&byte| self.dag.splat(Scalar::I16.into(), byte.into())).collect()
            }
            Source::Elements(members) if operand.shape.ty().is_none() => self.values(members)?,
            Source::Elements(lanes) => {
                let lanes = self.values(lanes)?;
                smallvec![self.dag.join(lanes.into_vec())]
            }
            Source::Splat(lane) => {
                let lane = self.value(lane)?;
                smallvec![self.dag.join(vec![lane; ty.lanes])]
            }
        })
    }

    fn local(&mut self, id: LocalId, operand: &Operand) -> Fallible<Fields> {
        match &mut self.values[id.0] {
            Some((fields, block)) if self.order.dominates(*block, self.block) => {
                // A large struct is built one member at a time, and each step is used once.
                let is_last_use = self.function.use_counts[id.0] == 1;
                Ok(if is_last_use { std::mem::take(fields) } else { fields.clone() })
            }
            _ => Err(operand.position.error("this value is not defined on every path to here")),
        }
    }

    fn global(&mut self, id: GlobalId, operand: &Operand) -> Fallible<Value> {
        let name = format!("@{}", self.module.global(id).name);
        let memory = self.memory(&name)?;
        let space = match self.module.entity(id, operand.position)? {
            Entity::Function(_) => GENERIC,
            Entity::Variable(variable) => variable.space,
        };
        if operand.ty().space() != Some(space) {
            return Err(operand.position.error(format!("`{name}` is in address space {space}")));
        }
        memory.address_of(&mut self.dag, self.module, id)
    }
}
