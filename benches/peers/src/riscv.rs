use std::hint::black_box;

use capstone::arch::riscv::{ArchExtraMode, ArchMode};
use capstone::prelude::*;
use raki::{Decode, Isa};
use riscv::mc::{Machine, MIN_SIZE};
use riscv::{Features, Processor};

use crate::Work;

pub fn contestants() -> Result<Vec<(&'static str, &'static str, Work<'static>)>, capstone::Error> {
    let machine = Machine::new(Features::of(Processor::Rv64gc));
    let (mut text, mut room) = (String::new(), [0; 128]);
    let [first, second, third] = [(); 3].map(|()| machine.clone());
    let compressed = [ArchExtraMode::RiscVC].into_iter();
    let capstone =
        Capstone::new().riscv().mode(ArchMode::RiscV64).extra_mode(compressed).build()?;
    let decode = move |bytes: &[u8]| {
        let (instruction, size) = first.decode_instruction(bytes).ok()?;
        black_box(&instruction);
        Some(size)
    };
    let print_bytes = move |bytes: &[u8]| {
        let (instruction, size) = second.decode_instruction(bytes).ok()?;
        let length = second.printer().write_bytes(&instruction, &mut room)?;
        black_box((&room, length));
        Some(size)
    };
    let print_string = move |bytes: &[u8]| {
        let (instruction, size) = third.decode_instruction(bytes).ok()?;
        text.clear();
        third.printer().write(&instruction, &mut text).ok()?;
        black_box(&text);
        Some(size)
    };
    Ok(vec![
        ("decode", "tdgen", each(decode)),
        ("decode", "raki", each(by_raki)),
        ("decode and print", "tdgen, to bytes", each(print_bytes)),
        ("decode and print", "tdgen, to a `String`", each(print_string)),
        ("decode and print", "capstone", Box::new(move |code| by_capstone(&capstone, code))),
    ])
}

/// `step` gives the size of an instruction that it knows.
fn each(mut step: impl FnMut(&[u8]) -> Option<usize> + 'static) -> Work<'static> {
    Box::new(move |code| {
        let (mut at, mut count) = (0, 0);
        while at < code.len() {
            let size = step(&code[at..]);
            count += usize::from(size.is_some());
            at += size.unwrap_or_else(|| length(code[at]));
        }
        count
    })
}

fn length(first: u8) -> usize {
    if first & 0b11 == 0b11 {
        4
    } else {
        MIN_SIZE
    }
}

fn by_raki(bytes: &[u8]) -> Option<usize> {
    let decoded = match length(bytes[0]) {
        4 => u32::from_le_bytes(*bytes.first_chunk()?).decode(Isa::Rv64),
        _ => u16::from_le_bytes(*bytes.first_chunk()?).decode(Isa::Rv64),
    };
    black_box(&decoded).as_ref().ok().map(|_| length(bytes[0]))
}

/// Its iterator reuses one instruction, which is its fastest way.
fn by_capstone(capstone: &Capstone, code: &[u8]) -> usize {
    let (mut at, mut count) = (0, 0);
    while at < code.len() {
        let mut instructions = capstone.disasm_iter(&code[at..], at as u64).expect("memory");
        while let Some(instruction) = instructions.next() {
            at += black_box(&instruction).len();
            count += 1;
        }
        at += code.get(at).map_or(0, |&first| length(first));
    }
    count
}
