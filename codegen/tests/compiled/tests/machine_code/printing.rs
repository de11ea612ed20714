//! The printer's choices and pieces, on `byte.td`.

use std::fmt;

use tdgen_compiled_tests::machine_code::byte::Register::*;
use tdgen_compiled_tests::machine_code::byte::mc::named::Condition;
use tdgen_compiled_tests::machine_code::byte::mc::{Instruction, Piece, RegisterNames, make};

use crate::byte_machine;

#[test]
fn aliases_can_be_left_out() {
    let machine = byte_machine("");
    for (instruction, alias, own) in [
        (make::set(A, 0), "clr a", "ld a, #$0"),
        (make::load(A, X, 0), "ld a, [x]", "ld a, [x, 0]"),
        (make::inc(C), "add c, #1", "inc c"),
    ] {
        assert_eq!(machine.display(instruction).to_string(), alias);
        assert_eq!(machine.printer().aliases(false).display(instruction).to_string(), own);
    }
}

#[test]
fn names_follow_the_printer_and_the_features() {
    let machine = byte_machine("");
    let numbered = machine.printer().register_names(RegisterNames::Numbered);
    assert_eq!(numbered.display(make::load(B, Y, 1)).to_string(), "ld r1, [i1, 1]");
    assert_eq!(numbered.display(make::push(0b0110)).to_string(), "push r1/r2");
    assert_eq!(machine.display(make::in_(A, 2)).to_string(), "in a, 2");
    assert_eq!(byte_machine("+timer").display(make::in_(A, 2)).to_string(), "in a, timer");
}

#[test]
fn a_branch_at_an_address_shows_its_target() {
    let machine = byte_machine("");
    let at = |address, instruction| machine.printer().at(address).display(instruction).to_string();
    assert_eq!(at(0x100, make::branch(Condition::Ne, -16)), "bne $f0");
    assert_eq!(at(0x2, make::branch(Condition::Ne, -4)), "bne $fffe");
    assert_eq!(at(0x100, make::jmp(0x20)), "jmp $20");
}

#[test]
fn pieces_tell_what_each_text_is() {
    #[track_caller]
    fn check(instruction: Instruction, expected: &[(Piece, &str)]) {
        let (machine, mut rest) = (byte_machine(""), expected.iter());
        let take = |piece, text: &str| {
            assert_eq!(Some(&(piece, text)), rest.next());
            Ok(())
        };
        machine.printer().at(0x100).pieces(&instruction, take).unwrap();
        assert_eq!(rest.next(), None);
    }
    use Piece::{Address, Label, Mnemonic, Number, Register, Text};
    let space = (Text, " ");
    check(
        make::store(D, X, -5),
        &[
            (Mnemonic, "st"),
            (Text, " ["),
            (Register(X), "x"),
            (Text, ", "),
            (Number(-5), "-5"),
            (Text, "], "),
            (Register(D), "d"),
        ],
    );
    check(
        make::branch(Condition::Lt, 4),
        &[(Mnemonic, "b"), (Number(2), "lt"), space, (Address(0x104), "$104")],
    );
    check(
        make::push(0b0011),
        &[(Mnemonic, "push"), space, (Register(A), "a"), (Text, "/"), (Register(B), "b")],
    );
    check(make::jmp(0x20), &[(Mnemonic, "jmp"), space, (Address(0x20), "$20")]);
    check(make::jmp(0).to_label().unwrap(), &[(Mnemonic, "jmp"), space, (Label(0), "<label>")]);
}

#[test]
fn a_width_pads_the_whole_text() {
    let machine = byte_machine("");
    let text = machine.display(make::mov(A, B));
    assert_eq!(
        format!("{text:10}|{text:>10}|{text:*^11}|{text:2}"),
        "mov a, b  |  mov a, b|*mov a, b**|mov a, b"
    );
}

#[test]
fn an_error_of_the_caller_is_passed_on() {
    struct Full;
    impl fmt::Write for Full {
        fn write_str(&mut self, _: &str) -> fmt::Result {
            Err(fmt::Error)
        }
    }
    let (machine, nop) = (byte_machine(""), make::nop());
    assert_eq!(machine.printer().write(&nop, &mut Full), Err(fmt::Error));
    assert_eq!(machine.printer().pieces(&nop, |_, _| Err(fmt::Error)), Err(fmt::Error));
}
