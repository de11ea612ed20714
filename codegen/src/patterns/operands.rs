//! Which child of an instruction in a result gives which of its operands.

use tdgen_dsl::{Dag, Record};

use super::flaw::{Flaw, count_of};
use super::tree::{Leaf, Node, Op};
use super::vocabulary::Vocabulary;
use crate::isa::{Operand, optional, release};

pub(super) enum Filling<'n, 'a> {
    /// A child gives the operand, or the part of it that `def` describes.
    Given { child: &'n Node<'a>, operand: &'n Operand<'a>, def: Record<'a> },
    /// The operand takes its default.
    Default(&'n Operand<'a>),
    /// One of the further operands of a variadic instruction.
    Extra(&'n Node<'a>),
}

/// In the order of the instruction's inputs.
pub(super) fn fillings<'n, 'a>(
    vocabulary: &'n Vocabulary<'a>,
    instruction: usize,
    node: &'n Node<'a>,
) -> Result<Vec<Filling<'n, 'a>>, Flaw> {
    let signature = vocabulary.isa.instructions.signature(instruction);
    let inputs = signature.inputs();
    // A child can replace a default only at the end, where it is clear which operand it means.
    let required_end =
        inputs.iter().rposition(|operand| operand.default.is_none()).map_or(0, |last| last + 1);
    let miscounted = || {
        let shown: Vec<_> = inputs
            .iter()
            .enumerate()
            .filter_map(|(index, operand)| match operand.default {
                None => Some(format!("${}", operand.name)),
                Some(_) => (index >= required_end).then(|| format!("[${}]", operand.name)),
            })
            .collect();
        let list =
            if shown.is_empty() { String::new() } else { format!(" (`{}`)", shown.join(", ")) };
        wrong_count(node, &(count_of(shown.len(), "operand") + &list))
    };

    let (mut fillings, mut children) = (Vec::new(), node.children.iter());
    for (index, operand) in inputs.iter().enumerate() {
        if operand.default.is_some() && (index < required_end || children.len() == 0) {
            fillings.push(Filling::Default(operand));
            continue;
        }
        let first = children.as_slice().first().ok_or_else(miscounted)?;
        let is_in_parts =
            !operand.parts.is_empty() && width(vocabulary, first)? < operand.parts.len();
        let parts = operand.parts.iter().map(|part| part.def).filter(|_| is_in_parts);
        for def in parts.chain((!is_in_parts).then_some(operand.def)) {
            fillings.push(Filling::Given {
                child: children.next().ok_or_else(miscounted)?,
                operand,
                def,
            });
        }
    }
    if children.len() > 0 && !signature.is_variadic {
        return Err(miscounted());
    }
    if node.def_name() == release::REG_SEQUENCE {
        check_sequence(vocabulary, node)?;
    }
    fillings.extend(children.map(Filling::Extra));
    Ok(fillings)
}

/// How many machine operands `node` gives.
pub(super) fn width<'a>(vocabulary: &Vocabulary<'a>, node: &Node<'a>) -> Result<usize, Flaw> {
    Ok(match (node.complex(), node.op, node.def) {
        (Some(complex), ..) => vocabulary.complexes[complex].operand_count,
        (_, Op::Leaf(Leaf::Operand), Some(def)) => {
            optional::<Dag>(def, "MIOperandInfo")?.map_or(0, |parts| parts.args().len()).max(1)
        }
        _ => 1,
    })
}

fn check_sequence<'a>(vocabulary: &Vocabulary<'a>, node: &Node<'a>) -> Result<(), Flaw> {
    let malformed = || {
        Flaw::new(format!(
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
            return Err(Flaw::new(format!(
                "no register of `{class_name}` has a part `{index_name}`"
            )));
        }
        if parts.chunks(2).take(position).any(|earlier| earlier[1].op == named.op) {
            return Err(Flaw::new(format!("`{}` sets `{index_name}` twice", node.def_name())));
        }
    }
    Ok(())
}

pub(super) fn wrong_count(node: &Node<'_>, expected: &str) -> Flaw {
    let (name, given) = (node.def_name(), node.children.len());
    let flaw = Flaw::new(format!("`{name}` takes {expected}, but is given {given}"));
    node.def
        .into_iter()
        .fold(flaw, |flaw, def| flaw.with_note_at(format!("`{name}` is defined here"), def))
}
