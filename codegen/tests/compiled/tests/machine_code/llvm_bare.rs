//! `llvm/back_end.td` as it is, with its hooks unwritten.

use mc::{BuildError, DecodeError, Instruction, Machine, Operand, make};
use tdgen_compiled_tests::machine_code::llvm_bare::{Features, Opcode, Register::*, mc};

fn machine(flags: &str) -> Machine {
    Machine::new(Features::EMPTY.with_flags(flags).unwrap())
}

#[test]
fn an_instruction_without_hooks_works() {
    let machine = machine("");
    assert_eq!(machine.decode(&[0x00, 0x21]).unwrap().instruction, make::mov(R1, R2));
    assert_eq!(machine.parse("lit 255"), Ok(make::lit(255)));
    assert_eq!(machine.parse("jump 3"), Ok(make::lit(3)));
}

#[test]
fn an_instruction_that_lacks_a_hook_is_unsupported() {
    let machine = machine("");
    for (first, opcode) in [
        (0x10, Opcode::Add),
        (0x14, Opcode::Page),
        (0x24, Opcode::Push),
        (0x26, Opcode::Load),
        (0x30, Opcode::Pair),
        (0x31, Opcode::Ones),
        (0x32, Opcode::Twice),
        (0x33, Opcode::Seven),
    ] {
        assert_eq!(machine.decode(&[first, 0]), Err(DecodeError::Unsupported(opcode)));
        assert_eq!(machine.decode_opcode(&[first, 0]), Err(DecodeError::Unsupported(opcode)));
        assert_eq!(
            Instruction::new(opcode, &[Operand::Number(0)]),
            Err(BuildError::Opcode(opcode))
        );
    }
    let error = machine.parse("add 1").unwrap_err();
    assert_eq!(error.kind(), mc::ParseErrorKind::Unsupported);
}

#[test]
fn an_unsupported_instruction_is_not_taken_for_another() {
    let machine = machine("");
    assert_eq!(machine.decode(&[0x50, 0xE1]).unwrap().instruction, make::any(0xE1));
    assert_eq!(machine.decode(&[0x50, 0xF1]), Err(DecodeError::Unsupported(Opcode::Secret)));
}

#[test]
fn a_word_of_two_namespaces_is_undecided() {
    assert_eq!(machine("").decode(&[0x51, 1]).unwrap().instruction, make::usual(1));
    assert_eq!(machine("+big").decode(&[0x51, 1]), Err(DecodeError::Unsupported(Opcode::Vendor)));
}

#[test]
fn a_word_of_two_instructions_is_undecided_unless_one_is_a_special_case() {
    let opcode = |operands| machine("").decode_opcode(&[0x52, operands]).map(|it| it.0);
    assert_eq!([0xF0, 0x01].map(opcode), [Ok(Opcode::Upper), Ok(Opcode::Lower)]);
    assert_eq!(opcode(0xF1), Err(DecodeError::Unsupported(Opcode::Upper)));
}

#[test]
fn a_predicate_in_cpp_follows_its_features() {
    use tdgen_compiled_tests::machine_code::llvm_bare::{HwMode, Predicates};

    let holding = |flags| Predicates::of(&Features::EMPTY.with_flags(flags).unwrap());
    assert!(Opcode::Vendor.is_available(&holding("+big")));
    assert!(!Opcode::Vendor.is_available(&holding("+all")));
    let modes = ["", "+big", "+all"].map(|flags| HwMode::of(&holding(flags)));
    assert_eq!(modes, [HwMode::DefaultMode, HwMode::BigMode, HwMode::AllMode]);
}
