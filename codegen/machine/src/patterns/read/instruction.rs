//! Pass 1, for an instruction's own `Pattern`: its operand list makes the result.

use tdgen_dsl::{Record, Value};

use super::dag::{self, WrittenPattern};
use super::inline::Inliner;
use crate::isa::{Operand, Signature, list_if_any};
use crate::patterns::problem::Problem;
use crate::patterns::tree::{Annotation, Leaf, Node, Op, Replacement, Side};
use crate::patterns::vocabulary::Vocabulary;

/// One dag of the list: `(set a, b, value)`, or just a value, which writes nothing.
struct Statement<'a> {
    targets: Vec<Node<'a>>,
    value: Node<'a>,
}

/// `None` if the instruction has no pattern.
pub(crate) fn pattern<'a>(
    vocabulary: &Vocabulary<'a>,
    inliner: &mut Inliner<'_, 'a>,
    instruction: usize,
) -> Result<Option<WrittenPattern<'a>>, Problem> {
    let def = vocabulary.isa.instructions.all[instruction].def;
    let dags = list_if_any::<Value>(def, "Pattern")?;
    if dags.iter().any(|&value| dag::is_switched_off(value)) {
        return Ok(None);
    }
    let mut statements = Vec::new();
    for value in dags {
        statements.push(statement(dag::tree(vocabulary, value, Side::Source)?)?);
    }
    // The first is matched. Any further ones only name what else is written.
    let Some(first) = statements.first() else { return Ok(None) };
    if vocabulary.isa.schema.is_llvm()
        && first.targets.is_empty()
        && !matches!(first.value.op, Op::Fragment(_))
        && vocabulary.result_count(first.value.op)? > 0
    {
        return Err(Problem::new(format!("nothing is set to {}", first.value.describe()))
            .with_help("write `(set GPR:$d, ...)`"));
    }
    if !vocabulary.isa.schema.is_llvm() {
        check_statements(vocabulary, def, &statements)?;
    }
    let (mut targets, mut named) = (Vec::new(), Vec::new());
    for statement in &statements {
        targets.extend(&statement.targets);
        statement.value.visit(&mut |node| {
            if node.name.is_some() {
                named.push(node);
            }
        });
    }

    let signature = vocabulary.isa.instructions.signature(instruction);
    let mut result = Node::new(Op::Instruction(instruction), Some(def), Vec::new());
    let mut replacements = add_outputs(vocabulary, inliner, signature, &targets, &mut result)?;
    replacements.truncate(first.targets.len());
    check_names(signature, &targets, &named)?;
    add_inputs(inliner, signature, &named, &mut result)?;
    Ok(Some(WrittenPattern { source: first.value.clone(), result, replacements }))
}

fn statement(mut tree: Node<'_>) -> Result<Statement<'_>, Problem> {
    if tree.op != Op::Set {
        return Ok(Statement { targets: Vec::new(), value: tree });
    }
    match tree.children.pop() {
        Some(value) if !tree.children.is_empty() => Ok(Statement { targets: tree.children, value }),
        _ => Err(Problem::new("`set` takes at least one operand to set, and a value")),
    }
}

/// The instruction is chosen for its first statement alone, so the others may do no more than set
/// what its tables say that it writes.
fn check_statements<'a>(
    vocabulary: &Vocabulary<'a>,
    instruction: Record<'a>,
    statements: &[Statement<'a>],
) -> Result<(), Problem> {
    let implicit_defs = list_if_any::<Record>(instruction, "Defs")?;
    for (position, Statement { targets, value }) in statements.iter().enumerate() {
        if position > 0 && targets.is_empty() {
            return Err(Problem::new(format!(
                "only the first dag of a pattern is matched, so `{}` would run unasked",
                value.def_name()
            ))
            .with_help("match both in one tree, or make two instructions"));
        }
        // A fragment's results are not known until it is inlined.
        if !matches!(value.op, Op::Fragment(_)) && !targets.is_empty() {
            let outputs = targets.iter().filter(|target| target.name.is_some()).count();
            if outputs > vocabulary.result_count(value.op)? {
                let name = value.def_name();
                return Err(Problem::new(format!(
                    "`set` has more operands than `{name}` has results"
                )));
            }
        }
        for target in targets {
            if let (Op::Leaf(Leaf::Register(_)), Some(register)) = (target.op, target.def)
                && !implicit_defs.contains(&register)
            {
                let name = register.name();
                return Err(Problem::new(format!("`{name}` is set, but is not among the `Defs`")));
            }
        }
    }
    Ok(())
}

/// Gives `result` the types of the `targets`, and returns the output or register that each is.
fn add_outputs<'a>(
    vocabulary: &Vocabulary<'a>,
    inliner: &mut Inliner<'_, 'a>,
    signature: &Signature<'a>,
    targets: &[&Node<'a>],
    result: &mut Node<'a>,
) -> Result<Vec<Replacement>, Problem> {
    let mut replacements = Vec::new();
    for (index, &target) in targets.iter().enumerate() {
        let target = inliner.only_form(target.clone())?;
        if let Op::Leaf(Leaf::Register(register)) = target.op {
            replacements.push(Replacement::Register(register));
            continue;
        }
        let is_immediate = target.def.is_some_and(|def| def.is_subclass_of("Operand"));
        let name = match target.name {
            Some(name) if target.is_leaf() && !is_immediate => name,
            _ => {
                return Err(Problem::new(
                    "`set` takes registers, or operands such as `GPR:$dst`, and then their value",
                ));
            }
        };
        if targets[..index].iter().any(|earlier| earlier.name == Some(name)) {
            return Err(Problem::of_name(name, format!("`${name}` is set twice")));
        }
        let found = signature.results().enumerate().find(|(_, operand)| operand.name == name);
        let Some((output, operand)) = found else {
            let message = format!("`${name}` is set, but is not among the `outs`");
            let outputs = signature.outputs().iter().map(|operand| operand.name);
            return Err(Problem::of_name(name, message).suggesting(name, outputs));
        };
        check_class(operand, &target)?;
        if let Some(from) = target.def
            && let Some(types) = vocabulary.types.of(from)
        {
            result.annotations.push(Annotation { result: output, types, from });
        }
        for &annotation in &target.annotations {
            result.annotations.push(Annotation { result: output, ..annotation });
        }
        replacements.push(Replacement::Output(output));
    }
    Ok(replacements)
}

/// Each name that is read must be an input, and each output must be set.
fn check_names(
    signature: &Signature<'_>,
    targets: &[&Node<'_>],
    named: &[&Node<'_>],
) -> Result<(), Problem> {
    let inputs = || signature.inputs().iter().map(|operand| operand.name);
    for name in named.iter().filter_map(|node| node.name) {
        if !inputs().any(|input| input == name) {
            let message = format!("`${name}` is in the pattern, but is not among the `ins`");
            return Err(Problem::of_name(name, message).suggesting(name, inputs()));
        }
    }
    for operand in signature.results() {
        if !targets.iter().any(|target| target.name == Some(operand.name)) {
            return Err(missing(operand, "outs"));
        }
    }
    Ok(())
}

/// Gives `result` a child for each input: the node that has its name.
fn add_inputs<'a>(
    inliner: &mut Inliner<'_, 'a>,
    signature: &Signature<'a>,
    named: &[&Node<'a>],
    result: &mut Node<'a>,
) -> Result<(), Problem> {
    for operand in signature.inputs() {
        match named.iter().find(|node| node.name == Some(operand.name)) {
            Some(&node) => {
                let mut input = inliner.only_form(node.clone())?;
                input.checks.clear();
                check_class(operand, &input)?;
                input.lift_transform();
                result.children.push(input);
            }
            None if operand.default.is_some() => {}
            None => return Err(missing(operand, "ins")),
        }
    }
    Ok(())
}

fn missing(operand: &Operand<'_>, list: &str) -> Problem {
    Problem::new(format!("`${}` is among the `{list}`, but the pattern lacks it", operand.name))
}

fn check_class<'a>(operand: &Operand<'a>, used: &Node<'a>) -> Result<(), Problem> {
    let is_class = matches!(used.op, Op::Leaf(Leaf::RegisterClass(_) | Leaf::Operand));
    match used.def {
        Some(class) if is_class && class != operand.def => Err(Problem::new(format!(
            "`${}` is `{}` in the pattern, but `{}` in the operand list",
            operand.name,
            class.name(),
            operand.def.name()
        ))),
        _ => Ok(()),
    }
}
