//! What each instruction of `td/oracle.td` does.

use crate::memory::{Access, Memory, Outcome};

#[derive(Clone, Copy, Debug)]
pub enum Input {
    /// A register that holds this value from the start.
    Argument(u32),
    /// The register that an earlier instruction wrote.
    Result(usize),
    Immediate(i64),
}

#[derive(Debug)]
pub struct Instruction {
    pub opcode: &'static str,
    pub inputs: Vec<Input>,
}

#[derive(Debug)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    pub outputs: Vec<Input>,
}

/// An input as an instruction sees it.
#[derive(Clone, Copy, Debug)]
enum Operand {
    Reg(u32),
    /// The encoding has 32 bits, which are signed.
    Imm(u32),
}

/// Fails for an instruction that the machine does not have, or cannot encode.
pub fn run(code: &Code, has_mac: bool, mut memory: Memory) -> Result<Outcome, String> {
    let mut results = Vec::new();
    for instruction in &code.instructions {
        let illegal = || format!("illegal: {instruction:?}");
        let operands = instruction.inputs.iter().map(|&input| read(input, &results));
        let operands = operands.collect::<Option<Vec<_>>>().ok_or_else(illegal)?;
        let result = execute(instruction.opcode, &operands, has_mac, &mut memory);
        results.push(result.ok_or_else(illegal)?);
    }
    let output = |&input| match read(input, &results) {
        Some(Operand::Reg(value)) => Ok(value),
        _ => Err(format!("{input:?} is in no register")),
    };
    Ok(memory.into_outcome(code.outputs.iter().map(output).collect::<Result<_, _>>()?))
}

fn read(input: Input, results: &[u32]) -> Option<Operand> {
    Some(match input {
        Input::Argument(value) => Operand::Reg(value),
        Input::Result(instruction) => Operand::Reg(results[instruction]),
        Input::Immediate(number) => Operand::Imm(i32::try_from(number).ok()? as u32),
    })
}

fn execute(opcode: &str, operands: &[Operand], has_mac: bool, memory: &mut Memory) -> Option<u32> {
    use Operand::{Imm, Reg};
    Some(match (opcode, operands) {
        ("LI", &[Imm(a)]) => a,
        ("ADD", &[Reg(a), Reg(b)]) | ("ADDI" | "ADDS", &[Reg(a), Imm(b)]) => a.wrapping_add(b),
        ("SUB", &[Reg(a), Reg(b)]) | ("SUBI", &[Reg(a), Imm(b)]) => a.wrapping_sub(b),
        ("MUL", &[Reg(a), Reg(b)]) | ("MULI", &[Reg(a), Imm(b)]) => a.wrapping_mul(b),
        ("AND", &[Reg(a), Reg(b)]) | ("ANDI", &[Reg(a), Imm(b)]) => a & b,
        ("XOR", &[Reg(a), Reg(b)]) | ("XORI", &[Reg(a), Imm(b)]) => a ^ b,
        ("MAC", &[Reg(a), Reg(b), Reg(c)]) if has_mac => a.wrapping_mul(b).wrapping_add(c),
        ("MUL8", &[Reg(a), Reg(b)]) => (a & 0xFF) * (b & 0xFF),
        ("ADD8", &[Reg(a), Reg(b)]) => (a & 0xFF) + (b & 0xFF),
        ("LWT", &[Reg(base), Imm(offset)]) => {
            memory.load(base.wrapping_add(offset & 7), Access::Word)
        }
        (_, &[Reg(base), Imm(offset)]) => load(opcode, base.wrapping_add(offset), memory)?,
        (_, &[Reg(value), Reg(base), Imm(offset)]) => {
            with_memory(opcode, value, base.wrapping_add(offset), memory)?
        }
        _ => return None,
    })
}

fn load(opcode: &str, address: u32, memory: &mut Memory) -> Option<u32> {
    let access = match opcode {
        "LW" => Access::Word,
        "LWA" => Access::AtomicWord,
        "LB" => Access::SignedByte,
        "LBU" => Access::UnsignedByte,
        _ => return None,
    };
    Some(memory.load(address, access))
}

/// An instruction that takes a register and an address. A store gives 0.
fn with_memory(opcode: &str, value: u32, address: u32, memory: &mut Memory) -> Option<u32> {
    let mut word = || memory.load(address, Access::Word);
    let (access, stored) = match opcode {
        "ADDM" => return Some(value.wrapping_add(word())),
        "NOTSUBM" => return Some(!value.wrapping_sub(word())),
        "SW" => (Access::Word, value),
        "SWA" => (Access::AtomicWord, value),
        "SB" => (Access::UnsignedByte, value),
        "ADDTO" => (Access::Word, value.wrapping_add(word())),
        "ANDTO" => (Access::Word, value & word()),
        "XORTO" => (Access::Word, value ^ word()),
        _ => return None,
    };
    memory.store(address, access, stored);
    Some(0)
}
