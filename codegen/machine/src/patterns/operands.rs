//! Which child of an instruction in a result gives which of its operands.

use tdgen_dsl::{Dag, Record};

use super::problem::{Problem, count_of};
use super::tree::{Leaf, Node, Op};
use super::vocabulary::Vocabulary;
use crate::isa::{Operand, optional, release};

/// Where one input of an instruction comes from.
pub(super) enum Input<'n, 'a> {
    /// A child gives the operand, or the part of it that `def` describes.
    Given { child: &'n Node<'a>, operand: &'n Operand<'a>, def: Record<'a> },
    /// The operand takes its default.
    Default(&'n Operand<'a>),
    /// One of the further operands of a variadic instruction.
    Extra(&'n Node<'a>),
}

/// In the order of the instruction's inputs.
pub(super) fn inputs<'n, 'a>(
    vocabulary: &'n Vocabulary<'a>,
    instruction: usize,
    node: &'n Node<'a>,
) -> Result<Vec<Input<'n, 'a>>, Problem> {
    let signature = vocabulary.isa.instructions.signature(instruction);
    let declared = signature.inputs();
    // A child can replace a default only at the end, where it is clear which operand it means.
    let required_end =
        declared.iter().rposition(|operand| operand.default.is_none()).map_or(0, |last| last + 1);
    let miscounted = || wrong_count(node, &describe_inputs(declared, required_end));

    let mut inputs = Vec::with_capacity(declared.len());
    let mut children = node.children.iter();
    for (index, operand) in declared.iter().enumerate() {
        if operand.default.is_some() && (index < required_end || children.len() == 0) {
            inputs.push(Input::Default(operand));
            continue;
        }
        let first = children.as_slice().first().ok_or_else(miscounted)?;
        let is_in_parts =
            !operand.parts.is_empty() && width(vocabulary, first)? < operand.parts.len();
        if is_in_parts {
            for part in &operand.parts {
                let child = children.next().ok_or_else(|| missing_parts(node, operand))?;
                inputs.push(Input::Given { child, operand, def: part.def });
            }
        } else {
            children.next();
            inputs.push(Input::Given { child: first, operand, def: operand.def });
        }
    }
    if children.len() > 0 && !signature.is_variadic {
        return Err(miscounted());
    }
    if node.def_name() == release::REG_SEQUENCE {
        check_sequence(vocabulary, node)?;
    }
    children.for_each(|child| inputs.push(Input::Extra(child)));
    Ok(inputs)
}

fn missing_parts(node: &Node<'_>, operand: &Operand<'_>) -> Problem {
    let (name, count) = (node.def_name(), operand.parts.len());
    let message = format!(
        "`${}` of `{name}` has {count} parts, but too few operands are left for them",
        operand.name
    );
    Problem::new(message)
        .with_help("give each part, or one operand that stands for them all")
        .with_note_at(format!("`{}` is defined here", operand.def.name()), operand.def)
}

/// Such as "2 operands (`$a, [$b]`)". Those from `required_end` on may be left out.
fn describe_inputs(inputs: &[Operand<'_>], required_end: usize) -> String {
    let mut shown = Vec::new();
    for (index, operand) in inputs.iter().enumerate() {
        if operand.default.is_none() {
            shown.push(format!("${}", operand.name));
        } else if index >= required_end {
            shown.push(format!("[${}]", operand.name));
        }
    }
    let count = count_of(shown.len(), "operand");
    if shown.is_empty() { count } else { format!("{count} (`{}`)", shown.join(", ")) }
}

/// How many machine operands `node` gives.
pub(super) fn width<'a>(vocabulary: &Vocabulary<'a>, node: &Node<'a>) -> Result<usize, Problem> {
    Ok(match (node.complex(), node.op, node.def) {
        (Some(complex), ..) => vocabulary.complexes[complex].operand_count,
        (_, Op::Leaf(Leaf::Operand), Some(def)) => {
            optional::<Dag>(def, "MIOperandInfo")?.map_or(0, |parts| parts.args().len()).max(1)
        }
        _ => 1,
    })
}

fn check_sequence<'a>(vocabulary: &Vocabulary<'a>, node: &Node<'a>) -> Result<(), Problem> {
    let malformed = || {
        Problem::new(format!(
            "`{}` takes a register class, and then pairs of a value and a sub-register index",
            node.def_name()
        ))
    };
    let [whole, parts @ ..] = &node.children[..] else { return Err(malformed()) };
    let Op::Leaf(Leaf::RegisterClass(class)) = whole.op else { return Err(malformed()) };
    if parts.is_empty() {
        return Err(malformed());
    }
    for (position, pair) in parts.chunks(2).enumerate() {
        let [_, named] = pair else { return Err(malformed()) };
        let Op::Leaf(Leaf::SubRegIndex(index)) = named.op else { return Err(malformed()) };
        let (class_name, index_name) = (whole.def_name(), named.def_name());
        if !vocabulary.isa.registers.class_has_index(class, index) {
            return Err(Problem::new(format!(
                "no register of `{class_name}` has a part `{index_name}`"
            )));
        }
        if parts.chunks(2).take(position).any(|earlier| earlier[1].op == named.op) {
            return Err(Problem::new(format!("`{}` sets `{index_name}` twice", node.def_name())));
        }
    }
    Ok(())
}

pub(super) fn wrong_count(node: &Node<'_>, expected: &str) -> Problem {
    let (name, given) = (node.def_name(), node.children.len());
    let problem = Problem::new(format!("`{name}` takes {expected}, but is given {given}"));
    match node.def {
        Some(def) => problem.with_note_at(format!("`{name}` is defined here"), def),
        None => problem,
    }
}
