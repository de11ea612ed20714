//! Runs the few instructions that the program needs.

use std::error::Error;

use riscv::mc::{Machine, Operation};
use riscv::Register;

const MEMORY_SIZE: usize = 4096;

/// Runs from address 0 up to an `ecall`, and returns `a0`.
pub fn run(machine: &Machine, mut memory: Vec<u8>) -> Result<i64, Box<dyn Error>> {
    memory.resize(MEMORY_SIZE, 0);
    let (mut registers, mut pc) = ([0_i64; 32], 0_i64);
    registers[2] = MEMORY_SIZE as i64;
    loop {
        let decoded = machine.decode(from(&mut memory, pc)?)?;
        let (x, mut next) = (
            |register: Register| registers[usize::from(register.encoding())],
            pc + decoded.size as i64,
        );
        let plus = |base: i64, offset: i32| base.wrapping_add(offset.into());
        // A compressed instruction does what its long form does.
        let instruction = machine.expand(decoded.instruction);
        let mut result = None;
        match instruction.operation() {
            Operation::Addi { rd, rs1, imm } => result = Some((rd, plus(x(rs1), imm))),
            Operation::Mul { rd, rs1, rs2 } => result = Some((rd, x(rs1).wrapping_mul(x(rs2)))),
            Operation::Ld { rd, rs1, imm } => {
                result = Some((rd, i64::from_le_bytes(*double(&mut memory, plus(x(rs1), imm))?)));
            }
            Operation::Sd { rs2, rs1, imm } => {
                *double(&mut memory, plus(x(rs1), imm))? = x(rs2).to_le_bytes()
            }
            Operation::Bne { rs1, rs2, offset } if x(rs1) != x(rs2) => next = plus(pc, offset),
            Operation::Bne { .. } => {}
            Operation::Jal { rd, offset } => (result, next) = (Some((rd, next)), plus(pc, offset)),
            Operation::Jalr { rd, rs1, imm } => {
                (result, next) = (Some((rd, next)), plus(x(rs1), imm) & !1)
            }
            Operation::Ecall => return Ok(x(Register::X10)),
            _ => return Err(format!("cannot run `{}`", machine.display(instruction)).into()),
        }
        if let Some((rd, value)) = result.filter(|&(rd, _)| rd != Register::X0) {
            registers[usize::from(rd.encoding())] = value;
        }
        pc = next;
    }
}

fn from(memory: &mut [u8], address: i64) -> Result<&mut [u8], String> {
    memory.get_mut(address as usize..).ok_or(format!("{address:#x} is outside memory"))
}

fn double(memory: &mut [u8], address: i64) -> Result<&mut [u8; 8], String> {
    from(memory, address)?.first_chunk_mut().ok_or(format!("{address:#x} is at the end of memory"))
}
