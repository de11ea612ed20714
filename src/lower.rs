//! Turns a function of IR into a graph, with its arguments and results cut into registers.

use crate::common::{Spelling, is_spelt};
use crate::dag::{Dag, Node, Op, Value};
use crate::error::Fallible;
use crate::ir::{Extension, Function, Instruction, Module, Operand, Operation, Slot, Source};
use crate::target::{Target, pieces};
use crate::types::{Scalar, Type};

pub(crate) fn function(module: &Module, function: &Function, target: &dyn Target) -> Fallible<Dag> {
    let mut lowering = Lowering {
        dag: Dag::default(),
        module,
        target,
        argument_count: 0,
        parameters: Vec::new(),
        instructions: Vec::new(),
    };
    function.parameters.iter().try_for_each(|slot| lowering.parameter(slot))?;
    function.body.iter().try_for_each(|instruction| lowering.instruction(instruction))?;
    lowering.result(&function.result, &function.returned)?;
    Ok(lowering.dag)
}

struct Lowering<'a> {
    dag: Dag,
    module: &'a Module,
    target: &'a dyn Target,
    argument_count: usize,
    /// The fields of each parameter.
    parameters: Vec<Vec<Value>>,
    /// The first result of each instruction.
    instructions: Vec<Value>,
}

impl Lowering<'_> {
    fn parameter(&mut self, slot: &Slot) -> Fallible<()> {
        let dag = &mut self.dag;
        dag.origin.position = slot.position;
        let mut fields = vec![Vec::new(); slot.shape.fields.len()];
        for piece in pieces(self.target, slot, false)? {
            let lane = slot.shape.fields[piece.field].lane;
            let mut value = dag.leaf(Op::Argument(self.argument_count), piece.carrier);
            self.argument_count += 1;
            if piece.carrier.lane != lane {
                value = dag.plain("trunc", lane.into(), vec![value]);
            }
            fields[piece.field].extend(dag.lanes(value));
        }
        let whole = |(lanes, ty): (Vec<_>, &Type)| dag.join(lanes[..ty.lanes].to_vec());
        self.parameters.push(fields.into_iter().zip(&slot.shape.fields).map(whole).collect());
        Ok(())
    }

    fn result(&mut self, slot: &Slot, returned: &[Operand]) -> Fallible<()> {
        self.dag.origin.position = slot.position;
        for piece in pieces(self.target, slot, true)? {
            let field = self.operand(&returned[piece.field]);
            let mut value = self.dag.slice(field, piece.first_lane, piece.carrier.lanes);
            let lane = self.dag.ty(value).lane;
            if piece.carrier.lane != lane {
                let usual = if lane == Scalar::I1 {
                    self.target.truth_extension()
                } else {
                    Extension::Zero
                };
                let name = match slot.extension.unwrap_or(usual) {
                    Extension::Zero => "zext",
                    Extension::Sign => "sext",
                };
                value = self.dag.plain(name, piece.carrier, vec![value]);
            }
            self.dag.results.push(value);
        }
        Ok(())
    }

    fn operand(&mut self, operand: &Operand) -> Value {
        match operand.source {
            Source::Parameter { index, field } => self.parameters[index][field],
            Source::Instruction { index, field: 0 } => self.instructions[index],
            Source::Instruction { index, field } => {
                Value { result: field, ..self.instructions[index] }
            }
            Source::Constant(ref lanes) => self.dag.constant(operand.ty.lane, lanes),
        }
    }

    fn instruction(&mut self, instruction: &Instruction) -> Fallible<()> {
        self.dag.origin.position = instruction.position;
        let mut operands: Vec<_> = instruction.operands.iter().map(|o| self.operand(o)).collect();
        let node = |op, operands| Node {
            op,
            types: instruction.results.clone(),
            operands,
            flags: instruction.flags,
        };
        let value = match &instruction.operation {
            Operation::Plain("extractelement") => {
                let lanes = self.dag.lanes(operands[0]).into_iter().enumerate().rev();
                let chosen = lanes.reduce(|(_, other), (number, lane)| {
                    (number, self.if_index(operands[1], number, lane, other))
                });
                chosen.map_or(operands[0], |(_, lane)| lane)
            }
            Operation::Plain("insertelement") => {
                let lanes = self.dag.lanes(operands[0]).into_iter().enumerate();
                let lanes =
                    lanes.map(|(number, old)| self.if_index(operands[2], number, operands[1], old));
                let lanes = lanes.collect();
                self.dag.join(lanes)
            }
            // A register holds one value however it came by it, so only undefined lanes need one.
            Operation::Plain("freeze") => {
                let mut lanes = self.dag.lanes(operands[0]);
                let zero = self.dag.splat(instruction.results[0].lane.into(), 0);
                lanes
                    .iter_mut()
                    .filter(|lane| self.dag.node(**lane).op == Op::Undefined)
                    .for_each(|lane| *lane = zero);
                self.dag.join(lanes)
            }
            Operation::Shuffle(mask) => {
                let count = instruction.operands[0].ty.lanes;
                let lanes = mask.iter().map(|pick| match pick.map(|pick| pick as usize) {
                    Some(pick) => self.dag.lane(operands[pick / count], pick % count),
                    None => self.dag.lane(operands[0], count),
                });
                let lanes = lanes.collect();
                self.dag.join(lanes)
            }
            Operation::Compare(_, truth @ ("true" | "false")) => {
                self.dag.splat(instruction.results[0], (*truth == "true").into())
            }
            Operation::Compare(opcode, predicate) => {
                let spelling = self.spelling(&format!("{opcode} {predicate}"), instruction)?;
                operands.push(self.dag.condition(spelling.meaning()));
                self.dag.add(node(Op::Named("setcc"), operands))
            }
            Operation::Plain(opcode) => {
                let op = match self.target.own_operation(opcode, instruction)? {
                    Some(op) => op,
                    None => Op::Named(self.spelling(opcode, instruction)?.meaning()),
                };
                self.dag.add(node(op, operands))
            }
            Operation::Call(callee) => {
                let op = self.callee(callee, instruction)?;
                self.dag.add(node(op, operands))
            }
        };
        self.instructions.push(value);
        Ok(())
    }

    /// `then` if `index` is `number`. With a constant index, this folds to one or the other.
    fn if_index(&mut self, index: Value, number: usize, then: Value, otherwise: Value) -> Value {
        let dag = &mut self.dag;
        if number as u64 > dag.ty(index).lane.mask() {
            return otherwise;
        }
        let operands = vec![index, dag.splat(dag.ty(index), number as u64), dag.condition("SETEQ")];
        let is_it = dag.plain("setcc", Scalar::I1.into(), operands);
        dag.plain("select", dag.ty(then), vec![is_it, then, otherwise])
    }

    fn callee(&self, name: &str, call: &Instruction) -> Fallible<Op> {
        // A function of the file's own is not the library's, whatever it is called.
        if !name.contains('.') && self.module.function_names().any(|own| own == name) {
            return Err(call.position.error(format!("a call of `@{name}` is not supported")));
        }
        if let Some(op) = self.target.own_operation(name, call)? {
            return Ok(op);
        }
        if !name.starts_with("llvm.") {
            return Err(call.position.error(format!("a call of `@{name}` is not supported")));
        }
        let spelling = self.spelling(name, call)?;
        let ty = float_result(name, call)?;
        check_signature(name, call, &[ty], &vec![ty; spelling.operands() as usize])?;
        Ok(Op::Named(spelling.meaning()))
    }

    fn spelling(&self, name: &str, instruction: &Instruction) -> Fallible<Spelling> {
        let found = Spelling::ALL.iter().find(|spelling| is_spelt(name, spelling.text()));
        found.copied().ok_or_else(|| {
            instruction
                .position
                .error(format!("{} has no rule for `{name}`", self.target.processor()))
        })
    }
}

/// The one result of a call, which decides the types of its operands.
pub(crate) fn float_result(name: &str, call: &Instruction) -> Fallible<Type> {
    match call.results[..] {
        [ty] if ty.is_float() => Ok(ty),
        _ => Err(call.position.error(format!("`{name}` returns a float or a vector of floats"))),
    }
}

pub(crate) fn check_signature(
    name: &str,
    call: &Instruction,
    results: &[Type],
    parameters: &[Type],
) -> Fallible<()> {
    if call.results == results && call.operands.iter().map(|o| &o.ty).eq(parameters) {
        return Ok(());
    }
    let list = |types: &[Type]| crate::text::joined(types.iter().map(|ty| ty.ir_name()));
    let (parameters, results) = (list(parameters), list(results));
    Err(call.position.error(format!("`{name}` takes ({parameters}) and returns ({results})")))
}
