//! The hooks that `td/llvm/meanings.td` leaves to Rust. A field `n` stands for the value `2 * n + 1`.

use core::fmt::{self, Write};

use crate::machine_code::llvm_declared::mc::{Hooks, Instruction, Machine, Operand, PrintOut};
use crate::machine_code::llvm_declared::{Features, Register};

/// What is in the angle brackets that `text` starts with, and the length with those.
fn bracketed(text: &str) -> Option<(&str, usize)> {
    let (inside, _) = text.strip_prefix('<')?.split_once('>')?;
    Some((inside, inside.len() + 2))
}

impl Hooks for Machine {
    fn decode_odd(_: &Features, field: u64) -> Option<i64> {
        (field < 100).then_some(2 * field as i64 + 1)
    }

    fn encode_odd(_: &Features, value: i64) -> Option<u64> {
        Some(value as u64 / 2)
    }

    fn print_odd(
        _: &Features,
        value: i64,
        _: &Instruction,
        _: usize,
        out: &mut PrintOut<'_>,
    ) -> fmt::Result {
        write!(out, "<{value}>")
    }

    fn parse_odd(_: &Features, text: &str, _: &Instruction) -> Option<(i64, usize)> {
        let (digits, length) = bracketed(text)?;
        Some((digits.parse().ok()?, length))
    }

    fn decode_odd_register(_: &Features, field: u64) -> Option<Register> {
        [Register::R1, Register::R3, Register::R5, Register::R7].get(field as usize).copied()
    }

    fn encode_odd_register(_: &Features, value: Register) -> Option<u64> {
        Some(u64::from(value.encoding()) / 2)
    }

    fn print_odd_register(
        _: &Features,
        value: Register,
        _: &Instruction,
        _: usize,
        out: &mut PrintOut<'_>,
    ) -> fmt::Result {
        write!(out, "<{}>", value.asm_name())
    }

    fn parse_odd_register(_: &Features, text: &str, _: &Instruction) -> Option<(Register, usize)> {
        let (name, length) = bracketed(text)?;
        Some((*Register::ALL.iter().find(|it| it.asm_name() == name)?, length))
    }

    fn check_sum(_: &Features, instruction: &Instruction) -> bool {
        instruction.operand("a") != Some(Operand::Register(Register::R0))
    }

    /// The top four bits are the complement of the next four.
    fn finish_sum(_: &Features, _: &Instruction, word: u128) -> u128 {
        word | (!word & 0x0F00) << 4
    }
}
