//! The aliases whose operands are computed from those of the instruction.

use core::fmt::{Result, Write};

use super::mc::PrintOut;
use super::{bit_mask, is_one_quarter, ones, sign_extended, Feature, Features, Register};

fn print(mnemonic: &str, registers: &[Register], numbers: &[i64], out: &mut PrintOut) -> Result {
    out.mnemonic(mnemonic)?;
    for (index, &register) in registers.iter().enumerate() {
        out.write_str(if index == 0 { "\t" } else { ", " })?;
        out.register(register)?;
    }
    for &number in numbers {
        out.write_str(", #")?;
        out.number(number)?;
    }
    Ok(())
}

/// `sbfm` or `ubfm`, which rotate right and keep the bits up to `top`.
pub fn print_extraction(
    is_signed: bool,
    width: i64,
    [to, from]: [Register; 2],
    rotation: i32,
    top: i32,
    out: &mut PrintOut,
) -> Result {
    let (rotation, top) = (i64::from(rotation), i64::from(top));
    let pick = |signed, unsigned| if is_signed { signed } else { unsigned };
    let is_extension = rotation == 0
        && [7, 15, 31].contains(&top)
        && top + 1 < width
        && (is_signed || width == 32);
    if is_extension {
        let mnemonic = [pick("sxtb", "uxtb"), pick("sxth", "uxth"), "sxtw"][top as usize / 15];
        let low_half = if width == 64 { from.sub_registers().first().copied() } else { None };
        print(mnemonic, &[to, low_half.unwrap_or(from)], &[], out)
    } else if top == width - 1 {
        print(pick("asr", "lsr"), &[to, from], &[rotation], out)
    } else if !is_signed && top + 1 == rotation {
        print("lsl", &[to, from], &[width - rotation], out)
    } else if top < rotation {
        print(pick("sbfiz", "ubfiz"), &[to, from], &[width - rotation, top + 1], out)
    } else {
        print(pick("sbfx", "ubfx"), &[to, from], &[rotation, top - rotation + 1], out)
    }
}

/// `bfm`.
pub fn print_insertion(
    features: &Features,
    width: i64,
    [to, from]: [Register; 2],
    rotation: i32,
    top: i32,
    out: &mut PrintOut,
) -> Result {
    let (rotation, top) = (i64::from(rotation), i64::from(top));
    let clears = from.encoding() == 31 && features.contains(Feature::HasV8_2aOps);
    if clears && (rotation == 0 || top < rotation) {
        print("bfc", &[to], &[(width - rotation) % width, top + 1], out)
    } else if top < rotation {
        print("bfi", &[to, from], &[width - rotation, top + 1], out)
    } else {
        print("bfxil", &[to, from], &[rotation, top - rotation + 1], out)
    }
}

/// `movz` or `movn` is `mov`, if it is the first choice for its value.
pub fn print_wide_move(
    is_inverted: bool,
    width: u32,
    to: Register,
    quarter: i32,
    shift: i32,
    out: &mut PrintOut,
) -> Option<Result> {
    let bits = u64::from(u16::try_from(quarter).ok()?) << shift;
    let value = if is_inverted { !bits & ones(width) } else { bits };
    let is_first_choice = (quarter != 0 || shift == 0) && !(is_inverted && is_one_quarter(value));
    is_first_choice.then(|| print("mov", &[to], &[sign_extended(value, width)], out))
}

/// So is `orr` with the zero register, if neither of those can make its mask.
pub fn print_mask_move(
    width: u32,
    [to, from]: [Register; 2],
    field: i32,
    out: &mut PrintOut,
) -> Option<Result> {
    let mask = bit_mask(field.into())? & ones(width);
    let is_first_choice =
        from.encoding() == 31 && !is_one_quarter(mask) && !is_one_quarter(!mask & ones(width));
    is_first_choice.then(|| print("mov", &[to], &[sign_extended(mask, width)], out))
}
