//! Pass 1, for an instruction's own `Pattern`: its operand list makes the result.

use tdgen_dsl::{List, Record};

use super::flaw::Flaw;
use super::inline::Inliner;
use super::read::{self, Replacement, Side, Written};
use super::tree::{Hint, Leaf, Node, Op};
use super::vocabulary::Vocabulary;
use crate::isa::{Operand, optional};

/// `None` if the instruction has no pattern.
pub(super) fn pattern<'a>(
    vocabulary: &Vocabulary<'a>,
    inliner: &mut Inliner<'_, 'a>,
    instruction: usize,
) -> Result<Option<Written<'a>>, Flaw> {
    let def = vocabulary.isa.instructions.all[instruction].def;
    let dags =
        || optional::<List>(def, "Pattern").map(|list| list.into_iter().flat_map(List::iter));
    if dags()?.any(read::is_switched_off) {
        return Ok(None);
    }
    let trees = dags()?.map(|dag| read::tree(vocabulary, dag, Side::Source));
    let statements = trees.map(|tree| split_set(tree?)).collect::<Result<Vec<_>, _>>()?;
    // Any further ones only name what else is written.
    let Some((first_targets, source)) = statements.first() else { return Ok(None) };
    if vocabulary.isa.schema.is_llvm()
        && first_targets.is_empty()
        && !matches!(source.op, Op::Fragment(_))
        && vocabulary.result_count(source.op)? > 0
    {
        return Err(Flaw::new(format!("nothing is set to {}", source.describe()))
            .with_help("write `(set GPR:$d, ...)`"));
    }
    let targets: Vec<_> = statements.iter().flat_map(|(targets, _)| targets).collect();
    let mut inputs: Vec<&Node> = Vec::new();
    for (_, value) in &statements {
        value.visit(&mut |node| inputs.extend(node.name.map(|_| node)));
    }

    let signature = vocabulary.isa.instructions.signature(instruction);
    let mut result = Node::new(Op::Instruction(instruction), Some(def), Vec::new());
    let mut replacements = Vec::new();
    for (index, target) in targets.iter().enumerate() {
        let target = inliner.only_form((*target).clone())?;
        if let Op::Leaf(Leaf::Register(register)) = target.op {
            replacements.push(Replacement::Register(register));
            continue;
        }
        let is_immediate = target.def.is_some_and(|def| def.is_subclass_of("Operand"));
        let name = target.name.filter(|_| target.is_leaf() && !is_immediate).ok_or_else(|| {
            Flaw::new("`set` takes registers, or operands such as `GPR:$dst`, and then their value")
        })?;
        if targets[..index].iter().any(|earlier| earlier.name == Some(name)) {
            return Err(Flaw::of_name(name, format!("`${name}` is set twice")));
        }
        let Some((output, operand)) =
            signature.results().enumerate().find(|(_, it)| it.name == name)
        else {
            return Err(Flaw::of_name(
                name,
                format!("`${name}` is set, but is not among the `outs`"),
            )
            .suggesting(name, signature.outputs().iter().map(|operand| operand.name)));
        };
        check_class(operand, &target)?;
        let own = target
            .def
            .and_then(|from| Some(Hint { result: 0, types: vocabulary.types_of(from)?, from }));
        result
            .hints
            .extend(own.iter().chain(&target.hints).map(|&hint| Hint { result: output, ..hint }));
        replacements.push(Replacement::Output(output));
    }
    replacements.truncate(first_targets.len());

    if let Some(name) = inputs
        .iter()
        .filter_map(|input| input.name)
        .find(|&name| signature.inputs().iter().all(|operand| operand.name != name))
    {
        return Err(Flaw::of_name(
            name,
            format!("`${name}` is in the pattern, but is not among the `ins`"),
        )
        .suggesting(name, signature.inputs().iter().map(|operand| operand.name)));
    }
    let missing = |operand: &Operand, list: &str| {
        Flaw::new(format!("`${}` is among the `{list}`, but the pattern lacks it", operand.name))
    };
    let is_set =
        |operand: &&Operand| targets.iter().any(|target| target.name == Some(operand.name));
    if let Some(operand) = signature.results().find(|operand| !is_set(operand)) {
        return Err(missing(operand, "outs"));
    }
    for operand in signature.inputs() {
        match inputs.iter().find(|input| input.name == Some(operand.name)) {
            Some(&input) => {
                let input = Node { checks: Vec::new(), ..inliner.only_form(input.clone())? };
                check_class(operand, &input)?;
                result.children.push(super::inline::with_own_transform(input));
            }
            None if operand.default.is_some() => {}
            None => return Err(missing(operand, "ins")),
        }
    }
    Ok(Some(Written { source: source.clone(), result, replacements }))
}

/// What `(set a, b, value)` writes, and the value. Any other tree is a value that writes nothing.
fn split_set(mut tree: Node<'_>) -> Result<(Vec<Node<'_>>, Node<'_>), Flaw> {
    match tree.op {
        Op::Set => match tree.children.pop().filter(|_| !tree.children.is_empty()) {
            Some(value) => Ok((tree.children, value)),
            None => Err(Flaw::new("`set` takes at least one operand to set, and a value")),
        },
        _ => Ok((Vec::new(), tree)),
    }
}

fn check_class<'a>(operand: &Operand<'a>, used: &Node<'a>) -> Result<(), Flaw> {
    let is_class = matches!(used.op, Op::Leaf(Leaf::RegisterClass(_) | Leaf::Operand));
    match used.def.filter(|&def| is_class && def != operand.def).map(Record::name) {
        None => Ok(()),
        Some(class) => Err(Flaw::new(format!(
            "`${}` is `{class}` in the pattern, but `{}` in the operand list",
            operand.name,
            operand.def.name()
        ))),
    }
}
