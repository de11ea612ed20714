//! What the parser of `byte.td` takes, and what it says of the rest.

use tdgen_compiled_tests::machine_code::byte::Register::*;
use tdgen_compiled_tests::machine_code::byte::mc::named::Condition;
use tdgen_compiled_tests::machine_code::byte::mc::{ParseErrorKind, make};

use crate::byte_machine;

#[test]
fn an_instruction_has_many_spellings() {
    for (line, instruction) in [
        ("\t LD  C,[ Y,-2 ]\r", make::load(C, Y, -2)),
        ("ld r2, [i1] ; no offset", make::load(C, Y, 0)),
        ("clr acc;", make::set(A, 0)),
        ("goto $FFFF", make::jmp(0xFFFF)),
        ("BZ +4", make::branch(Condition::Eq, 4)),
        ("add d, #1", make::inc(D)),
        ("in a, 1", make::in_(A, 1)),
        ("in a, KEYS", make::in_(A, 1)),
        ("push d/a ; both", make::push(0b1001)),
    ] {
        assert_eq!(byte_machine("").parse(line), Ok(instruction), "{line}");
    }
    for number in ["-26", "- 26", "-$1a", "-0x1A", "-0b11010", "-0o32", "-032"] {
        assert_eq!(byte_machine("").parse(&format!("add a, #{number}")), Ok(make::add(A, -26)));
    }
}

#[test]
fn an_error_says_what_would_fit_and_where() {
    let registers = "expected one of `a`, `b`, `c`, `d`";
    let byte = "expected a number from -128 to 127";
    for (line, column, message) in [
        ("  frob a", 3, "unknown mnemonic"),
        ("nopx", 1, "unknown mnemonic"),
        ("bge 4", 1, "unknown mnemonic"),
        ("inc", 4, registers),
        ("inc x", 5, registers),
        ("inc ab", 5, registers),
        ("mov a b", 7, "expected `,`"),
        ("nop a", 5, "expected the end of the line"),
        ("ld a, 5", 7, "expected `#`, or `[`"),
        ("ld a, [x", 9, "expected `]`, or `,`"),
        ("ld a, [x, 128]", 11, byte),
        ("add a, #08", 9, byte),
        ("add a, #1x", 9, byte),
        ("add a, #999999999999999999999999999999999999999999", 9, byte),
        ("enter -3", 7, "expected a multiple of 2 from -32 to -2"),
        ("beq 40000", 5, "expected a number from -126 to 129, or a number from -32765 to 32770"),
        ("push a/x", 6, "expected a list such as `a/c`"),
        ("in a, timer", 7, "this instruction needs `timer`"),
        ("in a, clock", 7, "expected a number from 0 to 255 or a name such as `keys`"),
        (" mov c, c", 2, "these operands do not go together"),
        (" mul a, b", 2, "this instruction needs `mul`"),
        (" ; nothing", 2, "expected an instruction"),
    ] {
        let error = byte_machine("").parse(line).unwrap_err();
        assert_eq!((error.column(), error.to_string().as_str()), (column, message), "{line}");
    }
}

#[test]
fn an_error_has_a_kind() {
    let kind = |line| byte_machine("").parse(line).unwrap_err().kind();
    assert_eq!(kind(""), ParseErrorKind::Empty);
    assert_eq!(kind("frob"), ParseErrorKind::UnknownMnemonic);
    assert_eq!(kind("inc"), ParseErrorKind::Mismatch);
    assert_eq!(kind("mov a, a"), ParseErrorKind::Invalid);
    let ParseErrorKind::MissingFeatures(missing) = kind("wake") else { panic!() };
    assert_eq!(Vec::from_iter(missing.iter()), ["`turbo`"]);
}

#[test]
fn a_column_counts_characters_and_an_offset_bytes() {
    let error = byte_machine("").parse_with_labels("jmp größe )").unwrap_err();
    assert_eq!((error.column(), error.offset()), (11, 12));
}
