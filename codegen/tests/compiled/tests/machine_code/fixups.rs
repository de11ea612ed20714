//! Labels, on `byte.td`.

use tdgen_compiled_tests::machine_code::byte::mc::named::Condition;
use tdgen_compiled_tests::machine_code::byte::mc::{
    EncodeError, Fixup, Instruction, Operand, make,
};
use tdgen_compiled_tests::machine_code::byte::{Opcode, Register};

use crate::byte_machine;

fn unfinished(instruction: Instruction) -> (Vec<u8>, Fixup) {
    let encoded = byte_machine("").encode(instruction).unwrap();
    assert_eq!(encoded.fixups().count(), 1);
    (encoded.bytes().to_vec(), encoded.fixups().next().unwrap())
}

fn linked(line: &str, address: u64, target: u64) -> Result<Vec<u8>, String> {
    let machine = byte_machine("");
    let (mut code, fixup) = unfinished(machine.parse_with_labels(line).unwrap().instruction());
    machine.apply(fixup, &mut code, address, target).map_err(|error| error.to_string())?;
    Ok(code)
}

#[test]
fn a_label_gets_the_branch_that_reaches_furthest() {
    let parsed = byte_machine("").parse_with_labels("bne .loop_1 - 2 ; again").unwrap();
    assert_eq!(parsed.instruction().opcode(), Opcode::BranchFar);
    assert_eq!(parsed.instruction().operand("to"), Some(Operand::Label(-2)));
    assert_eq!([0, 1, 2].map(|index| parsed.label(index)), [None, Some(".loop_1"), None]);
    let (code, fixup) = unfinished(parsed.instruction());
    assert_eq!((code, fixup.operand_index()), (vec![0x45, 0, 0], 1));

    let number = byte_machine("").parse_with_labels("bne 4").unwrap();
    assert_eq!(number.instruction(), make::branch(Condition::Ne, 4));
}

#[test]
fn a_distance_counts_from_the_end_and_an_address_from_zero() {
    assert_eq!(linked("bne there", 0x100, 0x110), Ok(vec![0x45, 0x00, 0x0D]));
    assert_eq!(linked("bne there", 0x100, 0x100), Ok(vec![0x45, 0xFF, 0xFD]));
    assert_eq!(linked("bne there+3", 0x100, 0x100), Ok(vec![0x45, 0x00, 0x00]));
    assert_eq!(linked("jmp there", 0x100, 0x1234), Ok(vec![0x50, 0x12, 0x34]));
    assert_eq!(linked("call there+$10", 0x100, 0x1234), Ok(vec![0x51, 0x44, 0x12]));
}

#[test]
fn a_branch_can_wrap_around_memory() {
    assert_eq!(linked("beq there", 0xFFF0, 0x0003), Ok(vec![0x44, 0x00, 0x10]));
    assert_eq!(linked("beq there", 0x0000, 0xFFFF), Ok(vec![0x44, 0xFF, 0xFC]));
}

#[test]
fn an_address_outside_memory_is_not_cut_to_fit() {
    let error = |value| format!("`to` of JMP must be a number from 0 to 65535, not {value}");
    assert_eq!(linked("jmp there+1", 0, 0xFFFF), Err(error(65536)));
    assert_eq!(linked("jmp there-1", 0, 0), Err(error(-1)));
    assert!(linked("beq there", 0, 0x1_0004).is_err());
}

#[test]
fn a_fixup_can_be_applied_again_and_changes_nothing_if_it_fails() {
    let machine = byte_machine("");
    let (mut code, fixup) = unfinished(make::branch(Condition::Lt, 0).to_label().unwrap());
    code.push(0xEE);
    machine.apply(fixup, &mut code, 200, 200 + 129).unwrap();
    assert_eq!(code, [0x42, 0x7F, 0xEE]);
    machine.apply(fixup, &mut code, 200, 200 - 126).unwrap();
    assert_eq!(code, [0x42, 0x80, 0xEE]);

    let error = machine.apply(fixup, &mut code, 200, 200 + 130).unwrap_err();
    assert_eq!(error.to_string(), "`to` of BRANCH must be a number from -126 to 129, not 130");
    let other_bytes = Err(EncodeError::OtherBytes(Opcode::Branch));
    assert_eq!(machine.apply(fixup, &mut code[1..], 200, 200), other_bytes);
    assert_eq!(machine.apply(fixup, &mut code[..1], 200, 200), other_bytes);
    assert_eq!(code, [0x42, 0x80, 0xEE]);
}

#[test]
fn only_an_address_can_be_a_label() {
    let machine = byte_machine("");
    assert_eq!(make::add(Register::A, 0).to_label(), None);
    assert!(machine.parse("jmp there").is_err());
    assert!(machine.parse_with_labels("add a, #there").is_err());
    assert_eq!(
        machine.parse_with_labels("jmp acc").unwrap_err().to_string(),
        "expected a number from 0 to 65535, or a label"
    );
}
