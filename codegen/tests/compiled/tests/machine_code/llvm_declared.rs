//! `llvm/back_end.td` with `llvm/meanings.td`, and the hooks that `src/hooks.rs` writes.

use mc::{DecodeError, EncodeError, Machine, make};
use tdgen_compiled_tests::machine_code::llvm_declared::{Features, Register::*, mc};

fn machine(flags: &str) -> Machine {
    Machine::new(Features::EMPTY.with_flags(flags).unwrap())
}

fn text(printer: mc::Printer<'_>, machine: &Machine, bytes: [u8; 2]) -> String {
    let instruction = machine.decode(&bytes).unwrap().instruction;
    printer.display(instruction).to_string().replace('\t', " ")
}

/// Each is decoded, printed, parsed and encoded.
#[track_caller]
fn check(flags: &str, cases: &[([u8; 2], &str)]) {
    let machine = machine(flags);
    for &(bytes, line) in cases {
        assert_eq!(text(machine.printer(), &machine, bytes), line);
        let parsed = machine.parse(line).unwrap_or_else(|error| panic!("{line}: {error}"));
        assert_eq!(machine.encode(parsed).unwrap().bytes(), bytes, "{line}");
    }
}

#[track_caller]
fn check_invalid(words: &[[u8; 2]]) {
    for word in words {
        assert_eq!(machine("").decode(word), Err(DecodeError::Invalid), "{word:02x?}");
    }
}

#[test]
fn later_meanings_add_to_earlier_ones_and_win() {
    check("", &[([0x10, 0xFF], "add #-1"), ([0x11, 0xFF], "add2 #-2"), ([0x12, 0xFF], "add3 #-3")]);
}

#[test]
fn a_number_has_its_limits() {
    check("", &[([0x13, 0], "rep -1"), ([0x13, 50], "rep 49")]);
    check("+big", &[([0x13, 101], "rep 100")]);
    check_invalid(&[[0x13, 1], [0x13, 51]]);
    assert_eq!(machine("+big").decode(&[0x13, 102]), Err(DecodeError::Invalid));
}

#[test]
fn a_distance_counts_from_an_aligned_address() {
    let machine = machine("");
    assert_eq!(text(machine.printer().at(0x1234), &machine, [0x14, 2]), "page 0x1400");
    let encoded =
        machine.encode(machine.parse_with_labels("page far").unwrap().instruction()).unwrap();
    let mut code = encoded.bytes().to_vec();
    machine.apply(encoded.fixups().next().unwrap(), &mut code, 0x1234, 0x1400).unwrap();
    assert_eq!(code, [0x14, 2]);
}

#[test]
fn a_number_can_have_code() {
    check("", &[([0x15, 7], "pow 2^7")]);
    check_invalid(&[[0x15, 8]]);
    let error = machine("").encode(make::pow(3)).unwrap_err();
    assert_eq!(error.to_string(), "`n` of POW must be a power of two, not 3");
}

#[test]
fn a_name_can_need_the_features_in_a_text() {
    check("", &[([0x16, 1], "sys clock"), ([0x16, 2], "sys #0x2"), ([0x35, 2], "hint #2")]);
    check("+big", &[([0x16, 2], "sys wide"), ([0x35, 2], "sleep")]);
    check("+all", &[([0x16, 2], "sys wide"), ([0x35, 2], "hint #2")]);
}

#[test]
fn a_register_has_its_field_and_its_text() {
    check(
        "",
        &[
            ([0x20, 0], "hi %r4"),
            ([0x20, 1], "hi %r6"),
            ([0x21, 0], "mix %r5"),
            ([0x21, 2], "mix %r3"),
            ([0x22, 3], "vec v3"),
            ([0x23, 200], "lane #200"),
            ([0x24, 7], "push %sp"),
            ([0x25, 2], "swap (%r2)"),
        ],
    );
    check_invalid(&[[0x20, 2], [0x21, 3], [0x24, 1]]);
    assert_eq!(machine("").parse("swap 0(%r2)"), Ok(make::swap(R2)));
}

#[test]
fn parts_can_share_a_field() {
    check("", &[([0x26, 0b0111_1110], "load [%r3, #-2]")]);
    assert_eq!(machine("").parse("load [%r3, #-2]"), Ok(make::load(R3, -2)));
}

#[test]
fn tied_operands_are_each_written_in_their_own_way() {
    check("", &[([0x27, 3], "widen v3, %r3")]);
    assert!(machine("").parse("widen v3, %r4").is_err());
}

#[test]
fn code_can_judge_a_whole_instruction() {
    let machine = machine("");
    check("", &[([0x30, 0x21], "pair %r1, %r2")]);
    check_invalid(&[[0x30, 0x27]]);
    assert!(matches!(machine.encode(make::pair(R7, R2)), Err(EncodeError::Invalid(_))));
    let is_unpredictable = |operands| machine.decode(&[0x30, operands]).unwrap().is_unpredictable;
    assert_eq!([0x21, 0x71].map(is_unpredictable), [false, true]);
    assert_eq!(machine.encode(make::pair(R1, R1)).unwrap().bytes(), [0x30, 0x11]);
    assert!(machine.parse("pair %r1, %r1").is_err());
}

#[test]
fn bits_and_operands_can_be_implied() {
    check(
        "",
        &[([0x31, 0xF2], "ones %r2"), ([0x32, 2], "twice %r2, %r2"), ([0x33, 2], "seven %r2, #7")],
    );
    assert_eq!(machine("").decode(&[0x31, 0x02]).unwrap().instruction, make::ones(R2));
    assert!(machine("").parse("twice %r2, %r3").is_err());
    assert!(machine("").parse("seven %r2, #6").is_err());
}

#[test]
fn some_aliases_cannot_be_switched_off() {
    let machine = machine("");
    for (bytes, usual, plain) in [
        ([0x00, 0x01], "clear %r1", "mov %r1, %r0"),
        ([0x16, 1], "sys clock", "sys #0x1"),
        ([0x34, 0], "flush all", "flush #0"),
        ([0x34, 1], "flush #1", "flush #1"),
        ([0x35, 0], "nop", "nop"),
        ([0x35, 1], "wait", "wait"),
    ] {
        assert_eq!(text(machine.printer(), &machine, bytes), usual);
        assert_eq!(text(machine.printer().aliases(false), &machine, bytes), plain);
    }
}

#[test]
fn aliases_that_llvm_never_prints_are_only_parsed() {
    check("", &[([0x01, 1], "lit #1"), ([0x01, 2], "lit #2")]);
    for (line, number) in [("lit of one", 1), ("two", 2), ("deux", 2)] {
        assert_eq!(machine("").parse(line), Ok(make::lit(number)));
    }
}

#[test]
fn an_alias_of_a_symbol_is_left_out() {
    check("", &[([0x01, 3], "lit #3")]);
    assert!(machine("").parse("jump #3").is_err());
}

#[test]
fn methods_stand_for_hooks() {
    check("", &[([0x40, 3], "odd <7>"), ([0x41, 1], "oddr <r3>"), ([0x42, 0xD2], "sum %r2")]);
    check_invalid(&[[0x40, 200], [0x41, 4], [0x42, 0x00]]);
    assert!(machine("").encode(make::odd(4)).is_err());
    assert!(machine("").encode(make::oddr(R2)).is_err());
}

#[test]
fn a_listed_namespace_goes_first() {
    check("", &[([0x51, 1], "usual #1")]);
    check("+big", &[([0x51, 1], "vendor #1")]);
}

#[test]
fn the_mode_chooses_the_encoding() {
    check("", &[([0x60, 9], "modal #9")]);
    check("+big", &[([0x61, 9], "modal #9")]);
    check_invalid(&[[0x61, 9]]);
}
