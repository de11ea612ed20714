//! What is rare in a description, on `corners.td`.

use mc::{DecodeError, EncodeError, Instruction, Machine, make};
use tdgen_compiled_tests::machine_code::corners::{Features, Opcode, mc};

round_trips!();

fn machine(flags: &str) -> Machine {
    Machine::new(Features::EMPTY.with_flags(flags).unwrap())
}

fn assembled(machine: &Machine, line: &str) -> Vec<u8> {
    machine.encode(machine.parse(line).unwrap()).unwrap().bytes().to_vec()
}

#[test]
fn every_word_goes_round() {
    for machine in [machine(""), machine("+turbo")] {
        let words = (0..8).flat_map(|opcode| (0..=255).map(move |operand| [opcode, operand]));
        let found: Vec<_> = words.filter_map(|word| decode_and_encode(&machine, &word)).collect();
        assert_eq!(found.len(), 2 + 3 * 256 + 16);
        found.into_iter().for_each(|instruction| print_and_parse(&machine, instruction));
    }
}

#[test]
fn a_name_can_be_empty() {
    assert_eq!(assembled(&machine(""), "ret"), [0x02, 0]);
    assert_eq!(assembled(&machine(""), "reteq"), [0x02, 1]);
}

#[test]
fn code_cannot_set_a_bit_that_is_not_stored() {
    let machine = machine("");
    assert_eq!(assembled(&machine, "even 510"), [0x03, 255]);
    assert!(machine.parse("even 3").is_err());
    assert!(matches!(machine.encode(make::even(3)), Err(EncodeError::Operand(_))));
}

#[test]
fn code_gets_a_signed_field_without_its_sign() {
    assert_eq!(assembled(&machine(""), "thrice -3"), [0x04, 0xFF]);
    assert_eq!(machine("").decode(&[0x04, 0xFF]).unwrap().instruction, make::thrice(-3));
    assert_eq!(machine("").decode(&[0x05, 0xFF]).unwrap().instruction, make::raw(255));
}

#[test]
fn the_mode_chooses_the_encoding() {
    let (usual, turbo) = (machine(""), machine("+turbo"));
    assert_eq!(assembled(&usual, "modal 9"), [0x06, 0x09]);
    assert_eq!(assembled(&turbo, "modal 9"), [0x07, 0x90]);
    assert_eq!(usual.decode(&[0x07, 0x90]), Err(DecodeError::Invalid));
    assert_eq!(turbo.decode(&[0x06, 0x09]), Err(DecodeError::Invalid));
}

#[test]
fn a_wrong_count_of_operands_gives_the_right_one() {
    let error = Instruction::new(Opcode::Modal, &[]).unwrap_err();
    assert_eq!(error.to_string(), "MODAL takes 1 operand");
}
