//! The numbers that are written in patterns.
//!
//! One may be written signed or unsigned: as an `i8`, 255 is -1. The selector has every number
//! sign-extended, as `Dag::constant` gives it.

use super::flaw::Flaw;
use super::infer::Typing;
use super::read::Side;
use super::tree::{Leaf, Node, Op};
use super::vocabulary::Vocabulary;
use crate::isa::{Schema, ValueTypes, Vt, release};

/// LLVM 19 checks no mask that is at least this wide, and uses only the bits that fit.
const LEAST_TRUNCATED_MASK: u32 = 32;

/// The width of `ty`, if that is known and an `i64` can be too large for it.
fn narrow_width(types: &ValueTypes<'_>, ty: Option<Vt>) -> Option<u32> {
    let width = types[ty?].size;
    (1..i64::BITS).contains(&width).then_some(width)
}

pub(super) fn extended(types: &ValueTypes<'_>, number: i64, ty: Option<Vt>) -> i64 {
    let spare_bits = narrow_width(types, ty).map_or(0, |width| i64::BITS - width);
    number << spare_bits >> spare_bits
}

pub(super) fn check_fit(types: &ValueTypes<'_>, number: i64, ty: Option<Vt>) -> Result<(), Flaw> {
    let (Some(width), Some(known)) = (narrow_width(types, ty), ty) else { return Ok(()) };
    let fits_unsigned = number >> width == 0;
    if fits_unsigned || extended(types, number, ty) == number {
        return Ok(());
    }
    Err(Flaw::new(format!("{number} does not fit in `{}`", types[known].def.name())))
}

/// Checks that each number in `node` fits its type, in every mode.
pub(super) fn check<'a>(
    vocabulary: &Vocabulary<'a>,
    node: &Node<'a>,
    side: Side,
    typings: &[Typing],
) -> Result<(), Flaw> {
    let types = &vocabulary.isa.types;
    if let Op::Leaf(Leaf::Int(number)) = node.op {
        for typing in typings {
            check_fit(types, number, typing.types[node.slots.start])?;
        }
    }
    for (index, child) in node.children.iter().enumerate() {
        let is_mask = side == Side::Source
            && index == 1
            && matches!(child.op, Op::Leaf(Leaf::Int(_)))
            && release::MASKING_NODES.contains(&node.def_name());
        let is_wide = |typing: &Typing| {
            let width = narrow_width(types, typing.types[child.slots.start]);
            width.is_none_or(|width| width >= LEAST_TRUNCATED_MASK)
        };
        let is_truncated =
            is_mask && vocabulary.isa.schema < Schema::Llvm20 && typings.iter().all(is_wide);
        if !is_truncated {
            check(vocabulary, child, side, typings)?;
        }
    }
    Ok(())
}
