//! Random kernels with branches, loops, calls and memory, none of which has undefined behaviour.
//!
//! Each is `@f<seed>(ptr %in, ptr %out)`, for one thread. It keeps one current value of each of
//! `TYPES`, mixes every value that it computes into a hash, and writes that and its memory to `%out`.

mod control;
mod memory;
mod values;

use std::fmt::Display;

use fastrand::Rng;

use crate::ptx::Machine;

pub const INPUT_SIZE: usize = 256;
pub const OUTPUT_SIZE: usize = 1024;

/// An integer, or a vector of them.
#[derive(Clone, Copy, PartialEq)]
struct Type {
    width: u32,
    lanes: u32,
}

const fn integer(width: u32) -> Type {
    Type { width, lanes: 1 }
}

const TYPES: [Type; 15] = [
    integer(1),
    integer(5),
    integer(8),
    integer(16),
    integer(24),
    integer(32),
    integer(33),
    integer(64),
    integer(65),
    integer(128),
    Type { width: 1, lanes: 8 },
    Type { width: 8, lanes: 4 },
    Type { width: 16, lanes: 2 },
    Type { width: 8, lanes: 3 },
    Type { width: 32, lanes: 4 },
];

impl Type {
    fn bits(self) -> u32 {
        self.width * self.lanes
    }

    /// As in the name of an intrinsic.
    fn suffix(self) -> String {
        if self.lanes == 1 {
            format!("i{}", self.width)
        } else {
            format!("v{}i{}", self.lanes, self.width)
        }
    }

    fn splat(self, number: impl Display) -> String {
        if self.lanes == 1 {
            number.to_string()
        } else {
            format!("splat (i{} {number})", self.width)
        }
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.lanes == 1 {
            write!(f, "i{}", self.width)
        } else {
            write!(f, "<{} x i{}>", self.lanes, self.width)
        }
    }
}

/// The current value of each of [`TYPES`], and then the hash.
type State = Vec<String>;

struct Writer {
    random: Rng,
    seed: u64,
    state: State,
    block: String,
    body: String,
    /// The variables and functions that the kernel uses.
    outside: String,
    count: usize,
}

/// The kernel `@f<seed>`, and what it needs. Several can be in one module.
pub fn kernel(seed: u64) -> String {
    let (state, block, body, outside) =
        (Vec::new(), "%start".to_owned(), String::new(), String::new());
    let mut writer =
        Writer { random: Rng::with_seed(seed), seed, state, block, body, outside, count: 0 };
    writer.prepare_memory();
    for (index, ty) in TYPES.into_iter().enumerate() {
        let address = writer.emit(format!("getelementptr i128, ptr %in, i32 {index}"));
        let whole = writer.emit(format!("load i128, ptr {address}"));
        let value = writer.reshape(&whole, integer(128), ty);
        writer.state.push(value);
    }
    writer.state.push("0".to_owned());
    writer.statements(12, 0);
    writer.finish();
    let Writer { outside, body, .. } = writer;
    format!("{outside}define ptx_kernel void @f{seed}(ptr %in, ptr %out) {{\nstart:\n{body}}}\n")
}

/// What the kernel reads in the run with this number.
pub fn input(number: u64) -> Vec<u8> {
    let mut random = Rng::with_seed(!number);
    let byte = |_| {
        if random.u8(..3) == 0 {
            random.choice([0, 1, 0x7f, 0x80, 0xff]).unwrap()
        } else {
            random.u8(..)
        }
    };
    (0..INPUT_SIZE).map(byte).collect()
}

/// What one thread of a kernel writes to `%out`, which starts as zeros.
pub fn output(machine: &mut Machine, name: &str, input: &[u8]) -> Vec<u8> {
    let (input, output) = (machine.upload(input), machine.upload(&[0; OUTPUT_SIZE]));
    machine.launch(name, [1, 1], [1, 1], &[&input.to_le_bytes(), &output.to_le_bytes()]);
    machine.download(output)
}

/// A line of `tests/data/answers-of-lli.txt`.
pub fn answer(seed: u64, output: &[u8]) -> String {
    let hash = output
        .iter()
        .fold(0_u64, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{seed} {hash:016x}\n")
}

impl Writer {
    fn name(&mut self, stem: &str) -> String {
        self.count += 1;
        format!("%{stem}{}", self.count)
    }

    fn emit(&mut self, instruction: String) -> String {
        let name = self.name("t");
        self.line(format!("{name} = {instruction}"));
        name
    }

    fn line(&mut self, text: String) {
        self.body += &format!("  {text}\n");
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn current(&self, ty: Type) -> String {
        self.state[TYPES.iter().position(|&it| it == ty).unwrap()].clone()
    }

    /// Makes `value` the current one of its type, and a part of the hash.
    fn keep(&mut self, value: String, ty: Type) {
        let mut word = self.reshape(&value, ty, integer(64));
        if ty.bits() > 64 {
            let whole = self.reshape(&value, ty, integer(128));
            let high = self.emit(format!("lshr i128 {whole}, 64"));
            let high = self.reshape(&high, integer(128), integer(64));
            word = self.emit(format!("sub i64 {word}, {high}"));
        }
        let scaled = self.emit(format!("mul i64 {}, 1000003", self.state[TYPES.len()]));
        self.state[TYPES.len()] = self.emit(format!("add i64 {scaled}, {word}"));
        self.state[TYPES.iter().position(|&it| it == ty).unwrap()] = value;
    }

    /// The same bits as another type: cut off, or extended either way.
    fn reshape(&mut self, value: &str, from: Type, to: Type) -> String {
        let (whole_from, whole_to) = (integer(from.bits()), integer(to.bits()));
        let opcode = if from.bits() > to.bits() { "trunc" } else { self.pick(&["zext", "sext"]) };
        let mut value = value.to_owned();
        for (opcode, from, to) in [
            ("bitcast", from, whole_from),
            (opcode, whole_from, whole_to),
            ("bitcast", whole_to, to),
        ] {
            if from != to {
                value = self.emit(format!("{opcode} {from} {value} to {to}"));
            }
        }
        value
    }

    fn statements(&mut self, count: usize, depth: usize) {
        for _ in 0..count {
            match self.random.u8(..if depth < 3 { 20 } else { 16 }) {
                0..10 => self.compute(),
                10..14 => self.access(),
                14 => self.copy(),
                15 => self.call(),
                16 | 17 => self.choice(depth + 1),
                18 => self.switch(depth + 1),
                _ => self.repeat(depth + 1),
            }
        }
    }
}
