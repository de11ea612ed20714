//! Long instructions and large numbers, on `wide.td`.

use mc::{DecodeError, Instruction, Machine, Operation, make};
use tdgen_compiled_tests::machine_code::wide::{Features, Register::*, mc};

round_trips!();

fn machine() -> Machine {
    Machine::new(Features::EMPTY)
}

/// `words` are `Inst`, from its high end.
fn in_memory(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[test]
fn each_instruction_has_its_text_and_its_bytes() {
    let cases: &[(Instruction, &str, &[u16])] = &[
        (make::clr(W9), "clr w9", &[0x4009]),
        (make::dup(W5, 0b1100_0001), "dup w5, 193", &[0x3055, 0xC183]),
        (make::movs(W1, -2), "movs w1, -2", &[0x1001, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFE]),
        (make::movs(W1, i64::MIN), "movs w1, -9223372036854775808", &[0x1001, 0x8000, 0, 0, 0]),
        (
            make::movu(W2, u64::MAX),
            "movu w2, 18446744073709551615",
            &[0x1102, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF],
        ),
        (
            make::mova(W15, 0xFEDC_BA98_7654_3210),
            "mova w15, 0xfedcba9876543210",
            &[0x120F, 0xFEDC, 0xBA98, 0x7654, 0x3210],
        ),
        (
            make::far(W3, W4, -0x1_0000_0000, 0x8123_4567_89AB_CDEF),
            "far w3, w4, -4294967296, 0x8123456789abcdef",
            &[0x2034, 0xFFFF, 0x0000, 0x0000, 0x8123, 0x4567, 0x89AB, 0xCDEF],
        ),
    ];
    let machine = machine();
    for &(instruction, text, words) in cases {
        let bytes = in_memory(words);
        assert_eq!(machine.parse(text), Ok(instruction));
        assert_eq!(machine.display(instruction).to_string(), text);
        assert_eq!(machine.encode(instruction).unwrap().bytes(), bytes, "{text}");
        assert_eq!(machine.decode(&bytes).unwrap().instruction, instruction);
        for length in 0..bytes.len() {
            assert_eq!(machine.decode(&bytes[..length]), Err(DecodeError::Incomplete), "{text}");
        }
    }
    assert_eq!((mc::MIN_SIZE, mc::MAX_SIZE), (2, 16));
    assert!(matches!(make::movu(W0, u64::MAX).operation(), Operation::Movu { n: u64::MAX, .. }));
}

#[test]
fn random_operands_round_trip() {
    let (machine, mut random) = (machine(), fastrand::Rng::with_seed(2));
    for first in [0x1003, 0x1104, 0x1205, 0x2067, 0x5000] {
        for _ in 0..100 {
            let mut words = [(); 8].map(|()| random.u16(..));
            (words[0], words[4]) = (first, if first == 0x1205 { words[4] << 4 } else { words[4] });
            print_and_parse(&machine, decode_and_encode(&machine, &in_memory(&words)).unwrap());
        }
    }
}

#[test]
fn copies_of_an_operand_must_agree() {
    for words in [[0x3054, 0xC183], [0x3055, 0xC1C1]] {
        assert_eq!(machine().decode(&in_memory(&words)), Err(DecodeError::Invalid));
    }
    let error = machine().parse("a.mnemonic.of.many.letters 1, 1, 2, 1, 1 and a tail").unwrap_err();
    assert_eq!(format!("{error:?}"), "column 34: expected the same `n` as before");
}

#[test]
fn a_number_just_past_64_bits_is_refused() {
    for line in [
        "movs w0, 9223372036854775808",
        "movs w0, -9223372036854775809",
        "movu w0, 18446744073709551616",
        "movu w0, -1",
        "mova w0, 0xfffffffffffffff8",
    ] {
        assert_eq!(machine().parse(line).map_err(|error| error.column()), Err(10), "{line}");
    }
    assert!(machine().encode(make::mova(W0, u64::MAX)).is_err());
}

#[test]
fn two_labels_are_filled_in_one_by_one() {
    let machine = machine();
    let parsed = machine.parse_with_labels("far w1, w2, next, table+8").unwrap();
    let encoded = machine.encode(parsed.instruction()).unwrap();
    let mut code = encoded.bytes().to_vec();
    for fixup in encoded.fixups() {
        let is_next = parsed.label(fixup.operand_index()) == Some("next");
        machine.apply(fixup, &mut code, 0x1000, if is_next { 0xFFE } else { 1 << 63 }).unwrap();
    }
    assert_eq!(code, in_memory(&[0x2012, 0xFFFF, 0xFFFF, 0xFFFE, 0x8000, 0, 0, 8]));
}

#[test]
fn numbers_of_every_length_are_printed_as_rust_prints_them() {
    let (machine, mut random) = (machine(), fastrand::Rng::with_seed(3));
    let text = |instruction| machine.display(instruction).to_string();
    for power in (0..20).map(|digits| 10_u64.pow(digits)) {
        let others = [(); 200].map(|()| random.u64(power..power.saturating_mul(10)));
        for n in [power - 1, power, power + 1].into_iter().chain(others) {
            assert_eq!(text(make::movu(W0, n)), format!("movu w0, {n}"));
            assert_eq!(text(make::mova(W0, n)), format!("mova w0, {n:#x}"));
            let n = (n as i64).wrapping_neg();
            let long = format!("a.mnemonic.of.many.letters {n}, {n}, {n}, {n}, {n} and a tail");
            assert_eq!(text(make::long(n)), long);
        }
    }
    // Up to eight digits are worked out as two halves.
    for n in (0..10_000).map(|half| half * 10_001) {
        assert_eq!(text(make::movs(W0, n)), format!("movs w0, {n}"));
    }
}

#[test]
fn an_unsigned_number_is_shown_without_a_sign() {
    let unaligned = make::mova(W0, u64::MAX);
    let message = machine().encode(unaligned).unwrap_err().to_string();
    assert!(message.ends_with("not 18446744073709551615"), "{message}");
    assert_eq!(format!("{unaligned:?}"), "MOVA { d: W0, n: 18446744073709551615 }");
}
