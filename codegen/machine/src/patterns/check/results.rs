//! What the instructions in a result demand: of their operands, and of the subtarget.
//!
//! Most of this holds only with the prelude. LLVM's back ends lean on C++ that runs after selection.

use tdgen_dsl::{Dag, Record, Value, ValueKind};

use crate::isa::{Operand, optional};
use crate::patterns::operands::{self, Input};
use crate::patterns::pattern::Form;
use crate::patterns::problem::{Problem, count_of};
use crate::patterns::tree::{Leaf, Node, Op};
use crate::patterns::vocabulary::Vocabulary;

/// Adds the predicates of each instruction that `result` emits, also as a default operand.
pub(super) fn add_predicates<'a>(
    vocabulary: &Vocabulary<'a>,
    result: &Node<'a>,
    predicates: &mut Vec<Record<'a>>,
) -> Result<(), Problem> {
    // Default operands, and the dags and defs within them that may name more instructions.
    let mut waiting: Vec<Value> = Vec::new();
    let mut seen = Vec::new();
    for (instruction, node) in result.instructions() {
        add_own_predicates(vocabulary.isa.instructions.all[instruction].def, predicates)?;
        for input in operands::inputs(vocabulary, instruction, node)? {
            if let Input::Default(operand) = input {
                waiting.extend(operand.default.map(Value::from));
            }
        }
    }
    while let Some(value) = waiting.pop() {
        if seen.contains(&value) {
            continue;
        }
        seen.push(value);
        match value.kind() {
            ValueKind::Dag(dag) => {
                waiting.extend(dag.args().map(|arg| arg.value()).chain([dag.operator()]));
            }
            ValueKind::Def(def) => match vocabulary.op(def) {
                Some(Op::Instruction(instruction)) => {
                    add_own_predicates(def, predicates)?;
                    let inputs = vocabulary.isa.instructions.signature(instruction).inputs();
                    waiting
                        .extend(inputs.iter().filter_map(|input| input.default).map(Value::from));
                }
                Some(Op::Fragment(_)) => waiting.extend(def.get::<Vec<Value>>("Fragments")?),
                _ => {}
            },
            _ => {}
        }
    }
    Ok(())
}

fn add_own_predicates<'a>(
    instruction: Record<'a>,
    predicates: &mut Vec<Record<'a>>,
) -> Result<(), Problem> {
    for predicate in instruction.get::<Vec<Record>>("Predicates")? {
        if !predicates.contains(&predicate) {
            predicates.push(predicate);
        }
    }
    Ok(())
}

/// Checks what each instruction is given.
pub(super) fn check<'a>(vocabulary: &Vocabulary<'a>, form: &Form<'a>) -> Result<(), Problem> {
    if vocabulary.isa.schema.is_llvm() {
        return Ok(());
    }
    for (instruction, node) in form.family.result.instructions() {
        for input in operands::inputs(vocabulary, instruction, node)? {
            let Input::Given { child, operand, def } = input else { continue };
            let refuse = |message: String| {
                let instruction = vocabulary.isa.instructions.all[instruction].def;
                let note = format!("`{}` is defined here", instruction.name());
                Problem::new(message).with_note_at(note, instruction)
            };
            let place = || format!("`${}` of `{}`", operand.name, node.def_name());
            let room = if def == operand.def { operand.width() } else { 1 };
            let width = operands::width(vocabulary, child)?;
            if width > room {
                let (given, room) = (child.describe(), count_of(room, "operand"));
                return Err(refuse(format!("{} takes {room}, but {given} is {width}", place())));
            }
            if takes_immediate(operand, def)? && is_register(vocabulary, form, child) {
                let given = child.describe();
                return Err(refuse(format!(
                    "{} is an immediate, but {given} is a register",
                    place()
                ))
                .with_help(
                    "match a constant, as in `imm:$b`, or give the operand a register class",
                ));
            }
        }
    }
    Ok(())
}

/// `def` describes `operand`, or the part of it that is being filled.
fn takes_immediate<'a>(operand: &Operand<'a>, def: Record<'a>) -> Result<bool, Problem> {
    if !def.is_subclass_of("Operand") {
        return Ok(false);
    }
    let is_of =
        |value: Value, class| value.to::<Record>().is_some_and(|it| it.is_subclass_of(class));
    let parts = optional::<Dag>(def, "MIOperandInfo")?.into_iter().flat_map(Dag::args);
    let defaults = operand.default.into_iter().flat_map(Dag::args);
    Ok(parts.map(|part| part.value()).all(|part| is_of(part, "Operand"))
        && !defaults.map(|default| default.value()).any(|default| is_of(default, "Register")))
}

/// Whether `given`, a part of the result, is certain to be a register or a value that needs one.
fn is_register<'a>(vocabulary: &Vocabulary<'a>, form: &Form<'a>, given: &Node<'a>) -> bool {
    let Some(name) = given.name else {
        return matches!(given.op, Op::Instruction(_) | Op::Leaf(Leaf::Register(_)));
    };
    let holds_no_data = |node: &Node| {
        let other = Some(vocabulary.isa.types.other);
        form.typings().all(|(_, typing)| typing.types[node.slots.first()] == other)
    };
    let mut is_register = true;
    form.source.visit(&mut |node| {
        // What a complex pattern makes is up to its code, unless it is declared a register.
        if node.complex().is_some() {
            let mut made = node.children.iter().filter(|child| child.name == Some(name));
            is_register &= made.all(|child| matches!(child.op, Op::Leaf(Leaf::RegisterClass(_))));
        }
        if node.name == Some(name) {
            let is_constant = match node.op {
                Op::Node(_) => node.children.is_empty(),
                op => matches!(op, Op::Leaf(Leaf::Complex(_) | Leaf::CondCode)),
            };
            is_register &= !is_constant && !holds_no_data(node);
        }
    });
    is_register
}
