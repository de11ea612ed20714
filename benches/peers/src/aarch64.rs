use std::fmt::{Display, Write};
use std::hint::black_box;

use llvm_mc::aarch64::mc::Machine;
use llvm_mc::aarch64::{Feature, Features};
use yaxpeax_arch::{Decoder, U8Reader};
use yaxpeax_arm::armv8::a64::{InstDecoder, Instruction};

use crate::Work;

pub fn contestants() -> Vec<(&'static str, &'static str, Work<'static>)> {
    let machine = Machine::new([Feature::FeatureAll].into_iter().collect::<Features>());
    let [first, second, third, fourth] = [(); 4].map(|()| machine.clone());
    let by_disarm = |word: &[u8; 4]| disarm64::decoder::decode(u32::from_le_bytes(*word));
    let by_yaxpeax = |into: &mut Instruction, word: &[u8; 4]| {
        InstDecoder::default().decode_into(into, &mut U8Reader::new(word))
    };
    let (mut decoded, mut printed) = (Instruction::default(), Instruction::default());
    let mut room = [0; 128];
    let decode = move |word: &[u8; 4], _: &mut String| {
        second.decode_instruction(word).map(|it| _ = black_box(&it.0)).is_ok()
    };
    let decode_fully = move |word: &[u8; 4], _: &mut String| {
        third.decode(word).map(|it| _ = black_box(&it)).is_ok()
    };
    let print_bytes = move |word: &[u8; 4], _: &mut String| {
        let decoded = fourth.decode_instruction(word).ok();
        let length = decoded.and_then(|(it, _)| fourth.printer().write_bytes(&it, &mut room));
        black_box((&room, length)).1.is_some()
    };
    let print_string = move |word: &[u8; 4], text: &mut String| {
        machine
            .decode_instruction(word)
            .is_ok_and(|(it, _)| machine.printer().write(&it, text).is_ok())
    };
    vec![
        (
            "find the opcode",
            "tdgen",
            each(move |word, _| first.decode_opcode(word).map(|it| black_box(it.0)).is_ok()),
        ),
        (
            "find the opcode",
            "disarm64",
            each(move |word, _| by_disarm(word).map(black_box).is_some()),
        ),
        ("decode", "tdgen", each(decode)),
        ("decode", "tdgen, telling if it is unpredictable", each(decode_fully)),
        (
            "decode",
            "yaxpeax-arm",
            each(move |word, _| by_yaxpeax(black_box(&mut decoded), word).is_ok()),
        ),
        ("decode and print", "tdgen, to bytes", each(print_bytes)),
        ("decode and print", "tdgen, to a `String`", each(print_string)),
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
