//! Operands whose text is computed.

use core::fmt::{Result, Write};

use super::mc::{Instruction, Operand, PrintOut};
use super::{bit_mask, ones, sign_extended, Opcode, Register, RegisterClass};

pub fn print_number(number: i64, out: &mut PrintOut) -> Result {
    out.write_str("#")?;
    out.number(number)
}

pub fn print_hex(number: u64, out: &mut PrintOut) -> Result {
    out.write_str("#")?;
    out.hex(number)
}

/// Beside the stack pointer, an extension that changes nothing is written as a shift, or not at all.
pub fn print_extension(value: i64, instruction: &Instruction, out: &mut PrintOut) -> Result {
    let (kind, shift) = (value as usize >> 3 & 7, value & 7);
    let has = |register| instruction.operands().take(2).any(|it| it == Operand::Register(register));
    let is_only_a_shift = kind == 2 && has(Register::Wsp) || kind == 3 && has(Register::Sp);
    if is_only_a_shift && shift == 0 {
        return Ok(());
    }
    let names = [", uxtb", ", uxth", ", uxtw", ", uxtx", ", sxtb", ", sxth", ", sxtw", ", sxtx"];
    out.write_str(if is_only_a_shift { ", lsl" } else { names[kind] })?;
    if shift != 0 {
        out.write_str(" #")?;
        out.number(shift)?;
    }
    Ok(())
}

/// An element of the mask, in decimal if it is short.
pub fn print_sve_mask(field: i64, width: u32, out: &mut PrintOut) -> Result {
    let element = bit_mask(field).unwrap_or(0) & ones(width);
    match (i16::try_from(sign_extended(element, width)), u16::try_from(element)) {
        (Ok(signed), _) => print_number(signed.into(), out),
        (_, Ok(unsigned)) => print_number(unsigned.into(), out),
        _ => print_hex(element, out),
    }
}

/// A byte, below a bit that shifts it by 8.
pub fn print_shifted_byte(field: i64, is_signed: bool, out: &mut PrintOut) -> Result {
    if field == 0x100 {
        return out.write_str("#0, lsl #8");
    }
    let byte = if is_signed { i64::from(field as i8) } else { field & 0xFF };
    print_number(byte << (field >> 5 & 8), out)
}

/// Each bit stands for a byte.
pub fn print_byte_mask(field: i64, out: &mut PrintOut) -> Result {
    match (0..8).map(|bit| ((field as u64 >> bit & 1) * 0xFF) << (8 * bit)).sum::<u64>() {
        0 => out.write_str("#0000000000000000"),
        mask => write!(out, "#{mask:#016x}"),
    }
}

/// A sign, three bits of exponent and four of fraction.
pub fn small_float(field: i64) -> f64 {
    let exponent = (field >> 4 & 7) ^ 4;
    let magnitude = ((16 + (field & 15)) << exponent) as f64 / 128.0;
    if field & 0x80 == 0 {
        magnitude
    } else {
        -magnitude
    }
}

pub fn print_tiles(mask: i64, out: &mut PrintOut) -> Result {
    out.write_str("{")?;
    for (index, tile) in (0..8).filter(|tile| mask >> tile & 1 == 1).enumerate() {
        write!(out, "{}za{tile}.d", if index == 0 { "" } else { ", " })?;
    }
    out.write_str("}")
}

/// Each register of `list` gets `suffix`. Those of SVE are a range if there are over two in a row.
pub fn print_list(list: Register, suffix: &str, out: &mut PrintOut) -> Result {
    let is_tuple = list.asm_name().is_empty();
    let members = if is_tuple { list.sub_registers() } else { core::slice::from_ref(&list) };
    let (first, last) = (members[0], members[members.len() - 1]);
    let is_scalable = first.asm_name().starts_with(['z', 'p']);
    let span = usize::from(last.encoding().wrapping_sub(first.encoding())) + 1;
    let is_range = is_scalable && members.len() > 2 && span == members.len();
    let ends = [first, last];
    let (shown, separator) = if is_range { (&ends[..], " - ") } else { (members, ", ") };
    for (index, &member) in shown.iter().enumerate() {
        out.write_str(if index == 0 { "{ " } else { separator })?;
        if is_scalable {
            out.register(member)?;
        } else {
            out.register_as(member, "v")?;
        }
        out.write_str(suffix)?;
    }
    out.write_str(" }")
}

pub fn print_pair(pair: Register, out: &mut PrintOut) -> Result {
    for (index, &half) in pair.sub_registers().iter().enumerate() {
        out.write_str(if index == 0 { "" } else { ", " })?;
        out.register(half)?;
    }
    Ok(())
}

pub fn print_system_register(number: i64, out: &mut PrintOut) -> Result {
    let [op0, op1, op2] = [number >> 14, number >> 11 & 7, number & 7];
    write!(out, "S{op0}_{op1}_C{}_C{}_{op2}", number >> 7 & 15, number >> 3 & 15)
}

/// The two high bits are how far it reaches, and the two low ones which accesses it orders.
pub fn print_barrier(option: i64, instruction: &Instruction, out: &mut PrintOut) -> Result {
    let (domain, accesses) = (option as usize >> 2 & 3, option as usize & 3);
    match instruction.opcode() {
        Opcode::Tsb if option == 2 => out.write_str("csync"),
        Opcode::Isb | Opcode::Dmb | Opcode::Dsb if option == 15 => out.write_str("sy"),
        Opcode::Dmb | Opcode::Dsb if accesses != 0 => {
            out.write_str(["osh", "nsh", "ish", ""][domain])?;
            out.write_str(["", "ld", "st", ""][accesses])
        }
        _ => print_number(option, out),
    }
}

/// Whether `data` is a general register, and all or half of `base`.
pub fn is_base(data: Register, base: Register) -> bool {
    let is_general = || RegisterClass::Gpr64.contains(data) || RegisterClass::Gpr32.contains(data);
    data.encoding() == base.encoding() && base != Register::Sp && is_general()
}
