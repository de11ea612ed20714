//! Lowers each instruction that stays within its block.

use smallvec::smallvec;

use super::{ENTRY, Lowering, Place};
use crate::common::{Spelling, is_spelt};
use crate::dag::{BITCAST, Node, Op, Value};
use crate::denormals::Denormals;
use crate::error::{Fallible, Problem};
use crate::flags::Flags;
use crate::ir::{Instruction, Operand, Operation};
use crate::target::Fields;
use crate::types::{Extension, GENERIC, Layout, Scalar, Type};

/// All the local memory that a thread can have.
const MAX_OBJECT_SIZE: u128 = 512 << 10;

impl Lowering<'_> {
    pub(super) fn instruction(&mut self, instruction: &Instruction) -> Fallible<Fields> {
        let Instruction { opcode, operands, shape, .. } = instruction;
        let value = match &instruction.operation {
            Operation::Call(call) => return self.call(call, instruction),
            Operation::Access { alignment, is_volatile } => {
                let (stored, address) = operands.split_at(operands.len() - 1);
                let place = self.place(opcode, &address[0], !stored.is_empty())?;
                let place = Place { alignment: *alignment, is_volatile: *is_volatile, ..place };
                if let [stored] = stored {
                    let fields = self.fields(stored)?;
                    self.dag.store_fields(place, &stored.shape, &fields);
                }
                return Ok(self.dag.load_fields(place, shape));
            }
            Operation::Member(first) => {
                let mut fields = self.fields(&operands[0])?;
                let Some(inserted) = operands.get(1) else {
                    return Ok(fields[*first..][..shape.field_count() as usize].into());
                };
                let inserted = self.fields(inserted)?;
                fields[*first..][..inserted.len()].copy_from_slice(&inserted);
                return Ok(fields);
            }
            Operation::Plain if matches!(*opcode, "freeze" | "select") => {
                return self.field_by_field(instruction);
            }
            Operation::Address { offset, strides } => self.address(operands, *offset, strides)?,
            Operation::Allocate(layout) => self.allocate(*layout, instruction)?,
            Operation::Compare(predicate) => self.comparison(predicate, instruction)?,
            Operation::Shuffle(picks) => {
                let (vectors, count) = (self.values(operands)?, operands[0].ty().lanes);
                let lanes = picks.iter().map(|pick| match pick.map(|pick| pick as usize) {
                    Some(pick) => self.dag.lane(vectors[pick / count], pick % count),
                    None => self.dag.lane(vectors[0], count),
                });
                let lanes = lanes.collect();
                self.dag.join(lanes)
            }
            _ if matches!(*opcode, "extractelement" | "insertelement") => {
                self.lane_access(operands)?
            }
            _ => self.arithmetic(instruction)?,
        };
        Ok(smallvec![value])
    }

    /// Arithmetic or a cast.
    fn arithmetic(&mut self, instruction: &Instruction) -> Fallible<Value> {
        let (opcode, from) = (instruction.opcode, instruction.operands[0].ty());
        let to = instruction.shape.ty().unwrap_or(from);
        let operands = self.values(&instruction.operands)?;
        let value = operands[0];
        Ok(match opcode {
            "sext" => self.dag.convert(value, from, to, Extension::Sign),
            "trunc" | "zext" | "ptrtoint" | "ptrtoaddr" | "inttoptr" => {
                self.dag.convert(value, from, to, Extension::Zero)
            }
            "addrspacecast" => {
                let [from, to] = [from, to].map(|ty| ty.space().unwrap_or(GENERIC));
                self.check_space(opcode, from, false)?;
                self.check_space(opcode, to, false)?;
                self.dag.change_space(value, from, to)
            }
            "bitcast" if self.is_free_cast(from, to) => self.dag.plain(BITCAST, to, operands),
            "bitcast" => self.dag.regroup(value, from, to),
            _ => {
                if let Some(op) = self.target.own_operation(opcode, instruction)? {
                    return Ok(self.node(op, operands, instruction));
                }
                let name = self.spelling(opcode)?.meaning();
                self.compute(name, operands, from, to, instruction)?
            }
        })
    }

    fn is_free_cast(&self, from: Type, to: Type) -> bool {
        let is_whole = |ty: Type| ty.in_graph() == ty;
        let in_registers = self.target.has_register(from) && self.target.has_register(to);
        is_whole(from) && is_whole(to) && (from.lanes == to.lanes || in_registers)
    }

    /// The operation `name` on operands of the type `from`, as a part of `instruction`.
    pub(super) fn compute(
        &mut self,
        name: &'static str,
        operands: Fields,
        from: Type,
        to: Type,
        instruction: &Instruction,
    ) -> Fallible<Value> {
        if from.is_wide() || to.is_wide() {
            let value = self.dag.on_wide_integers(name, &operands, from);
            return value
                .ok_or_else(|| self.no_wide_rule(name, if to.is_wide() { to } else { from }));
        }
        let flags = self.flags(instruction);
        if from.is_integer() {
            return Ok(self.dag.on_integers(name, &operands, from, to, flags));
        }
        Ok(self.dag.add(Node::new(name, to.in_graph(), operands, flags)))
    }

    pub(super) fn no_wide_rule(&self, name: &str, ty: Type) -> Problem {
        let name = crate::common::ir_name(name);
        self.error(format!("`{name}` is not supported on `{}`", ty.ir_name()))
    }

    /// A node with the results and the flags of `instruction`.
    pub(super) fn node(&mut self, op: Op, operands: Fields, instruction: &Instruction) -> Value {
        let types = instruction.shape.fields().iter().map(|field| field.ty.in_graph()).collect();
        self.dag.add(Node { op, types, operands, flags: self.flags(instruction) })
    }

    fn flags(&self, instruction: &Instruction) -> Flags {
        let shapes = instruction.operands.iter().map(|it| &it.shape).chain([&instruction.shape]);
        let mut lanes = shapes.filter_map(|shape| Some(shape.ty()?.lane));
        let Some(half) = lanes.find(|lane| matches!(lane, Scalar::F16 | Scalar::BF16)) else {
            return instruction.flags;
        };
        // No instruction on `bfloat` flushes, so neither may one that stands in for it.
        let Denormals { floats, others } = Denormals::of(self.function);
        if floats.flushes_all() && (half == Scalar::BF16 || !others.flushes_all()) {
            return instruction.flags | Flags::KEEPS_DENORMALS;
        }
        instruction.flags
    }

    pub(super) fn spelling(&self, name: &str) -> Fallible<Spelling> {
        let found = Spelling::ALL.iter().find(|spelling| is_spelt(name, spelling.text()));
        let processor = self.target.processor();
        found.copied().ok_or_else(|| self.error(format!("{processor} has no rule for `{name}`")))
    }

    fn comparison(&mut self, predicate: &str, instruction: &Instruction) -> Fallible<Value> {
        let ty = instruction.operands[0].ty();
        let mut operands = self.values(&instruction.operands)?;
        if let Ok(truth) = predicate.parse::<bool>() {
            return Ok(self.dag.splat(ty.with_lane(Scalar::I1), truth.into()));
        }
        let condition = self.spelling(&format!("{} {predicate}", instruction.opcode))?.meaning();
        if !ty.is_float() {
            return Ok(self.dag.compare_integers(condition, operands[0], operands[1], ty));
        }
        operands.push(self.dag.condition(condition));
        Ok(self.node(Op::Named("setcc"), operands, instruction))
    }

    /// `freeze` and `select`, which also take aggregates.
    fn field_by_field(&mut self, instruction: &Instruction) -> Fallible<Fields> {
        let first = self.fields(&instruction.operands[0])?;
        let [_, then, otherwise] = &instruction.operands[..] else {
            return Ok(first.into_iter().map(|field| self.freeze(field)).collect());
        };
        let (pairs, flags) =
            (self.fields(then)?.into_iter().zip(self.fields(otherwise)?), instruction.flags);
        let select = |(then, otherwise)| {
            self.dag.add(Node::new(
                "select",
                self.dag.ty(then),
                vec![first[0], then, otherwise],
                flags,
            ))
        };
        Ok(pairs.map(select).collect())
    }

    /// A register holds one value however it came by it, so only undefined lanes need one.
    fn freeze(&mut self, value: Value) -> Value {
        let mut lanes = self.dag.lanes(value);
        let zero = self.dag.splat(self.dag.ty(value).lane.into(), 0);
        for lane in lanes.iter_mut().filter(|lane| self.dag.node(**lane).op == Op::Undefined) {
            *lane = zero;
        }
        self.dag.join(lanes)
    }

    /// With a constant index, each choice folds to one lane or the other.
    fn lane_access(&mut self, operands: &[Operand]) -> Fallible<Value> {
        let values = self.values(operands)?;
        let (index, index_type) = (values[values.len() - 1], operands[operands.len() - 1].ty());
        let compared: Type = Scalar::holding(index_type.bits().min(64)).into();
        let index = self.dag.convert(index, index_type, compared, Extension::Zero);
        let lanes = self.dag.lanes(values[0]).into_iter().enumerate();
        let mut choose = |number: usize, then, otherwise| {
            let is_it = self.dag.compare_with("SETEQ", index, number as u64);
            self.dag.select(is_it, then, otherwise)
        };
        if let [_, inserted, _] = values[..] {
            let lanes = lanes.map(|(number, old)| choose(number, inserted, old)).collect();
            return Ok(self.dag.join(lanes));
        }
        let chosen =
            lanes.rev().reduce(|(_, other), (number, lane)| (number, choose(number, lane, other)));
        Ok(chosen.map_or(values[0], |(_, lane)| lane))
    }

    fn address(
        &mut self,
        operands: &[Operand],
        mut offset: u64,
        strides: &[u64],
    ) -> Fallible<Value> {
        self.memory("getelementptr")?;
        let mut address = self.value(&operands[0])?;
        for (operand, &stride) in operands[1..].iter().zip(strides) {
            let index = self.value(operand)?;
            let mut distance =
                self.dag.convert(index, operand.ty(), Scalar::I64.into(), Extension::Sign);
            if stride != 1 {
                distance = self.dag.with_constant("mul", distance, stride);
            }
            match self.dag.constant_bits(distance) {
                Some(bytes) => offset = offset.wrapping_add(bytes),
                None => address = self.dag.binary("add", address, distance),
            }
        }
        Ok(self.dag.offset(address, offset))
    }

    fn allocate(&mut self, layout: Layout, instruction: &Instruction) -> Fallible<Value> {
        let memory = self.memory("alloca")?;
        let count = instruction.operands.first().map_or(Some(1), Operand::number);
        let Some(count) = count.filter(|_| self.block == ENTRY) else {
            let message = "an `alloca` must be in the first block, and have a constant size";
            return Err(self.error(message.to_owned()));
        };
        let size = count.saturating_mul(layout.size.into());
        if size > MAX_OBJECT_SIZE {
            return Err(self.error(format!("an `alloca` can have at most {MAX_OBJECT_SIZE} bytes")));
        }
        let space = instruction.shape.ty().and_then(Type::space).unwrap_or(GENERIC);
        memory.allocate(&mut self.dag, Layout { size: size as u64, ..layout }, space)
    }

    /// Where `pointer` points to, with no alignment.
    pub(super) fn place(&mut self, what: &str, pointer: &Operand, writes: bool) -> Fallible<Place> {
        let space = pointer.ty().space().unwrap_or(GENERIC);
        self.check_space(what, space, writes)?;
        Ok(Place::new(self.value(pointer)?, space, 1))
    }

    fn check_space(&self, what: &str, space: u32, writes: bool) -> Fallible<()> {
        if self.memory(what)?.can_access(space, writes) {
            return Ok(());
        }
        let verb = if writes { "write to" } else { "use" };
        Err(self.error(format!("`{what}` cannot {verb} address space {space}")))
    }
}
