//! RISC-V, of 32 and 64 bits.

include!(concat!(env!("OUT_DIR"), "/riscv.rs"));

/// The room that a push or a pop needs for its registers.
fn saved_bytes(features: &Features, instruction: &mc::Instruction) -> i64 {
    let count = match instruction.operand("rlist") {
        // No list ends at `s10`.
        Some(mc::Operand::Number(15)) => 13,
        Some(mc::Operand::Number(list)) => list - 3,
        _ => 0,
    };
    let size = if features.contains(Feature::Feature64Bit) { 8 } else { 4 };
    (count * size + 15) & !15
}

/// The decimal number that `text` starts with, and its length.
fn leading_number(text: &str) -> Option<(i64, usize)> {
    let length =
        text.find(|letter: char| !letter.is_ascii_digit() && letter != '-').unwrap_or(text.len());
    Some((text[..length].parse().ok()?, length))
}

/// Whether a vector's destination is one of `sources`, which has a bit each for `vs2`, `vs1` and the mask.
fn overwrites_a_source(instruction: &mc::Instruction, sources: u8) -> bool {
    let destination = instruction.operands().next();
    let is_masked = matches!(
        instruction.operand("vm"),
        Some(mc::Operand::Number(0) | mc::Operand::Register(_))
    );
    let mask = is_masked.then_some(mc::Operand::Register(Register::V0));
    let registers = [instruction.operand("vs2"), instruction.operand("vs1"), mask];
    (0..3).any(|bit| sources >> bit & 1 == 1 && registers[bit] == destination)
}
