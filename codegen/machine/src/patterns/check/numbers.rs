//! The numbers that are written in patterns.
//!
//! One may be written signed or unsigned: as an `i8`, 255 is -1. The selector has every number
//! sign-extended, as `Dag::constant` gives it.

use crate::isa::{Schema, ValueTypes, Vt, release};
use crate::patterns::pattern::Typing;
use crate::patterns::problem::Problem;
use crate::patterns::tree::{Leaf, Node, Op, Side};
use crate::patterns::types::numbers::{fits, sign_extended};
use crate::patterns::vocabulary::Vocabulary;

/// LLVM 19 checks no mask that is at least this wide, and uses only the bits that fit.
const LEAST_TRUNCATED_MASK: u32 = 32;

/// In bits, or 0 if that is not known.
fn width(types: &ValueTypes<'_>, ty: Option<Vt>) -> u32 {
    ty.map_or(0, |ty| types[ty].size)
}

pub(crate) fn extended(types: &ValueTypes<'_>, number: i64, ty: Option<Vt>) -> i64 {
    sign_extended(number, width(types, ty))
}

pub(crate) fn check_fit(
    types: &ValueTypes<'_>,
    number: i64,
    ty: Option<Vt>,
) -> Result<(), Problem> {
    match ty {
        Some(ty) if !fits(number, types[ty].size) => {
            Err(Problem::new(format!("{number} does not fit in `{}`", types[ty].def.name())))
        }
        _ => Ok(()),
    }
}

/// Checks that each number in `node` fits its type, in every mode.
pub(super) fn check<'a>(
    vocabulary: &Vocabulary<'a>,
    node: &Node<'a>,
    side: Side,
    typings: &[Typing],
) -> Result<(), Problem> {
    let types = &vocabulary.isa.types;
    if let Op::Leaf(Leaf::Int(number)) = node.op {
        for typing in typings {
            check_fit(types, number, typing.types[node.slots.first()])?;
        }
    }
    for (index, child) in node.children.iter().enumerate() {
        let is_mask = side == Side::Source
            && index == 1
            && matches!(child.op, Op::Leaf(Leaf::Int(_)))
            && release::MASKING_NODES.contains(&node.def_name());
        let is_wide = |typing: &Typing| {
            let width = width(types, typing.types[child.slots.first()]);
            width == 0 || width >= LEAST_TRUNCATED_MASK
        };
        let is_truncated =
            is_mask && vocabulary.isa.schema < Schema::Llvm20 && typings.iter().all(is_wide);
        if !is_truncated {
            check(vocabulary, child, side, typings)?;
        }
    }
    Ok(())
}
