//! A small stack machine. [`Op`] has its operations, which come from `vm.td`.
//!
//! ```
//! let program = vm::parse("PUSH 6\nPUSH 7\nMUL\nOUT\nHALT")?;
//! assert_eq!(vm::run(&vm::encode(&program))?, [42]);
//! # Ok::<(), vm::Error>(())
//! ```

#![warn(missing_docs)]

use serde::{Deserialize, Serialize};

include!(concat!(env!("OUT_DIR"), "/vm.rs"));

/// Whatever is wrong with a program.
pub type Error = Box<dyn std::error::Error>;

/// An operation with its operands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Instruction {
    /// What it does.
    pub op: Op,
    /// One for each of [`Op::operands`].
    pub operands: Vec<i8>,
}

/// Reads an instruction from each line, such as `PUSH 3`.
pub fn parse(text: &str) -> Result<Vec<Instruction>, Error> {
    let mut program = Vec::new();
    for line in text.lines() {
        let mut words = line.split_whitespace();
        let Some(name) = words.next() else { continue };
        let op: Op = name.parse()?;
        let operands = words.map(str::parse).collect::<Result<Vec<i8>, _>>()?;
        let names: Vec<_> = op.operands().args.iter().filter_map(|arg| arg.name).collect();
        if operands.len() != names.len() {
            return Err(format!("{op} takes {names:?}").into());
        }
        program.push(Instruction { op, operands });
    }
    Ok(program)
}

/// The bytecode of `program`.
pub fn encode(program: &[Instruction]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for Instruction { op, operands } in program {
        bytes.push(u8::from(*op));
        bytes.extend(operands.iter().map(|operand| operand.cast_unsigned()));
    }
    bytes
}

/// Runs bytecode until it halts, and gives its output.
pub fn run(code: &[u8]) -> Result<Vec<i64>, Error> {
    let (mut stack, mut output, mut next) = (Vec::<i64>::new(), Vec::new(), 0);
    loop {
        let op = Op::try_from(*code.get(next).ok_or("the program does not halt")?)?;
        let end = next + 1 + op.operands().args.len();
        let operands = code.get(next + 1..end).ok_or("the program is cut short")?;
        next = end;
        let below = stack.len().checked_sub(op.pops().into()).ok_or("the stack is empty")?;
        let taken = stack.split_off(below);
        match op {
            Op::Halt => return Ok(output),
            Op::Push => stack.push(operands[0].cast_signed().into()),
            Op::Dup => stack.extend([taken[0]; 2]),
            Op::Out => output.push(taken[0]),
            Op::Add => stack.push(taken[0].wrapping_add(taken[1])),
            Op::Sub => stack.push(taken[0].wrapping_sub(taken[1])),
            Op::Mul => stack.push(taken[0].wrapping_mul(taken[1])),
            Op::Jz | Op::Jnz => {
                if Branch::try_from(op)?.on_zero() == (taken[0] == 0) {
                    next = operands[0].into();
                }
            }
        }
    }
}
