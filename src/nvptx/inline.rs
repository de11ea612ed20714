//! Reads the constraints and the template of inline assembly, which libdevice and CUDA's headers use.

use super::registers_for;
use crate::dag::evaluate::signed;
use crate::dag::{Assembly, Dag, Op, Piece, Step, Value};
use crate::error::Fallible;
use crate::ir::Signature;
use crate::target::Fields;
use crate::types::Type;

pub(super) fn assembly(
    dag: &mut Dag,
    template: &str,
    constraints: &str,
    signature: &Signature,
    arguments: &[Fields],
) -> Fallible<Fields> {
    let position = dag.origin.position;
    // Nothing is moved or kept in a register behind the text's back, so clobbers need no care.
    let constraints = constraints.split(',').filter(|it| !it.is_empty() && !it.starts_with('~'));
    let (outputs, inputs): (Vec<_>, Vec<_>) = constraints.partition(|it| it.starts_with('='));
    let types: Vec<_> = signature.result.shape.fields().iter().map(|it| it.ty.in_graph()).collect();
    if outputs.len() != types.len() || inputs.len() != arguments.len() {
        return Err(
            position.error("this assembly has not one constraint for each result and argument")
        );
    }
    let misfit = |constraint: &str| {
        position.error(format!("the constraint `{constraint}` is not supported for its operand"))
    };
    let suits =
        |letter: &str, ty: Type| registers_for(ty).is_some_and(|it| it.letters().contains(&letter));

    // What `$0`, `$1` and so on stand for.
    let mut numbered = Vec::new();
    for (index, (constraint, &ty)) in outputs.iter().zip(&types).enumerate() {
        if !suits(constraint.trim_start_matches(['=', '&']), ty) {
            return Err(misfit(constraint));
        }
        numbered.push(Piece::Output(index));
    }
    let (mut operands, mut ties) = (Vec::new(), Vec::new());
    for ((&constraint, fields), slot) in inputs.iter().zip(arguments).zip(&signature.parameters) {
        let (&[value], Some(ty)) = (&fields[..], slot.shape.ty()) else {
            return Err(misfit(constraint));
        };
        if matches!(constraint, "n" | "i") {
            let bits = dag.constant_bits(value).filter(|_| ty.is_integer() && !ty.is_vector());
            numbered.push(Piece::Text(
                signed(bits.ok_or_else(|| misfit(constraint))?, ty.lane).to_string(),
            ));
            continue;
        }
        let tie = constraint.parse::<usize>().ok();
        let output = tie.and_then(|output| types.get(output));
        let shares_register =
            output.is_some_and(|&it| registers_for(it) == registers_for(dag.ty(value)));
        if !shares_register && !suits(constraint, dag.ty(value)) {
            return Err(misfit(constraint));
        }
        numbered.push(tie.map_or(Piece::Input(operands.len()), Piece::Output));
        operands.push(value);
        ties.push(tie);
    }

    let number = dag.frame.assemblies.len();
    let pieces = pieces(template, &numbered, number)
        .ok_or_else(|| position.error("a `$` in this assembly names no operand"))?;
    dag.frame.assemblies.push(Assembly { pieces, ties });
    let first = dag.unflagged(Op::Step(Step::Assembly(number)), &types, operands);
    Ok((0..outputs.len()).map(|result| Value { result, ..first }).collect())
}

/// `unique` differs for each piece of assembly in a function.
fn pieces(mut template: &str, numbered: &[Piece], unique: usize) -> Option<Vec<Piece>> {
    let mut pieces = Vec::new();
    while let Some((text, rest)) = template.split_once('$') {
        let (name, rest) = match rest.strip_prefix('{') {
            Some(inside) => inside.split_once('}')?,
            None if rest.starts_with('$') => rest.split_at(1),
            None => rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len())),
        };
        pieces.push(Piece::Text(text.to_owned()));
        pieces.push(match name {
            "$" => Piece::Text(name.to_owned()),
            ":uid" => Piece::Text(unique.to_string()),
            _ => numbered.get(name.trim_end_matches(":r").parse::<usize>().ok()?)?.clone(),
        });
        template = rest;
    }
    pieces.push(Piece::Text(template.to_owned()));
    Some(pieces)
}
