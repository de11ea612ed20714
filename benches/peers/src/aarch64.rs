use std::fmt::{Display, Write};
use std::hint::black_box;

use llvm_mc::aarch64::mc::Machine;
use llvm_mc::aarch64::{Feature, Features};
use yaxpeax_arch::{Decoder, U8Reader};
use yaxpeax_arm::armv8::a64::{InstDecoder, Instruction};

use crate::Work;

pub fn contestants() -> Vec<(&'static str, &'static str, Work<'static>)> {
    let machine = Machine::new([Feature::FeatureAll].into_iter().collect::<Features>());
    let (first, second) = (machine.clone(), machine.clone());
    let by_disarm = |word: &[u8; 4]| disarm64::decoder::decode(u32::from_le_bytes(*word));
    let by_yaxpeax = |into: &mut Instruction, word: &[u8; 4]| {
        InstDecoder::default().decode_into(into, &mut U8Reader::new(word))
    };
    let (mut decoded, mut printed) = (Instruction::default(), Instruction::default());
    vec![
        (
            "find the opcode",
            "tdgen",
            each(move |word, _| black_box(&first.decode_opcode(word)).is_ok()),
        ),
        ("find the opcode", "disarm64", each(move |word, _| black_box(&by_disarm(word)).is_some())),
        ("decode", "tdgen", each(move |word, _| black_box(&second.decode(word)).is_ok())),
        (
            "decode",
            "yaxpeax-arm",
            each(move |word, _| by_yaxpeax(black_box(&mut decoded), word).is_ok()),
        ),
        (
            "decode and print",
            "tdgen",
            each(move |word, text| {
                machine
                    .decode(word)
                    .is_ok_and(|it| machine.printer().write(&it.instruction, text).is_ok())
            }),
        ),
        (
            "decode and print",
            "disarm64",
            each(move |word, text| by_disarm(word).is_some_and(|it| print(it, text))),
        ),
        (
            "decode and print",
            "yaxpeax-arm",
            each(move |word, text| by_yaxpeax(&mut printed, word).is_ok() && print(&printed, text)),
        ),
    ]
}

/// `step` tells whether it knows an instruction.
fn each(mut step: impl FnMut(&[u8; 4], &mut String) -> bool + 'static) -> Work<'static> {
    let mut text = String::new();
    Box::new(move |code| {
        let mut count = 0;
        for word in code.as_chunks().0 {
            text.clear();
            count += usize::from(step(word, &mut text));
        }
        black_box(&text);
        count
    })
}

fn print(instruction: impl Display, text: &mut String) -> bool {
    write!(text, "{instruction}").is_ok()
}
