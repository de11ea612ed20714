//! Each emitter works without the others. The library of these tests has no `std`, and denies warnings.

use tdgen_compiled_tests::machine_code::{decoder, encoder, manual, parser, printer};

#[test]
fn the_printer() {
    use printer::{Features, Register, mc};
    let machine = mc::Machine::new(Features::EMPTY);
    assert_eq!(machine.display(mc::make::inc(Register::B)).to_string(), "add b, #1");
}

#[test]
fn the_encoder() {
    use encoder::{Features, Register, mc};
    let encoded = mc::Machine::new(Features::EMPTY).encode(mc::make::inc(Register::B));
    assert_eq!(encoded.unwrap().bytes(), [0x09]);
}

#[test]
fn the_decoder() {
    use decoder::{Features, Register, mc};
    let decoded = mc::Machine::new(Features::EMPTY).decode(&[0x09]);
    assert_eq!(decoded.unwrap().instruction, mc::make::inc(Register::B));
}

#[test]
fn the_parser() {
    use parser::{Features, Register, mc};
    assert_eq!(mc::Machine::new(Features::EMPTY).parse("inc b"), Ok(mc::make::inc(Register::B)));
}

#[test]
fn the_example_of_the_manual() -> Result<(), Box<dyn std::error::Error>> {
    use manual::{Features, Register, mc};
    let machine = mc::Machine::new(Features::EMPTY);
    let addi = machine.parse("addi r1, r2, -3")?;
    assert_eq!(addi, mc::make::addi(Register::R1, Register::R2, -3));
    assert_eq!(machine.encode(addi)?.bytes(), [0xBD, 0x12]);
    assert_eq!(machine.decode(&[0xBD, 0x12])?.instruction, addi);
    assert_eq!(machine.display(addi).to_string(), "addi r1, r2, -3");

    let page = include_str!("../../../../../docs/machine-code.md");
    let first = |fence| page.split_once(fence).unwrap().1.split_once("```").unwrap().0;
    assert_eq!(first("```tablegen\n"), include_str!("../../td/manual.td"));
    for line in first("```rust,ignore\n").lines() {
        assert!(include_str!("alone.rs").contains(line), "this test lacks {line:?}");
    }
    Ok(())
}
