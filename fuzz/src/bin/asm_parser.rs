//! The generated parsers of two machines, with their encoders and printers.

#![no_main]

macro_rules! machine {
    ($name:ident) => {
        mod $name {
            include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));

            pub fn check(line: &str) {
                for features in [Features::EMPTY, Feature::ALL.iter().copied().collect()] {
                    let machine = mc::Machine::new(features);
                    match machine.parse(line) {
                        Ok(instruction) => check_instruction(&machine, instruction),
                        Err(error) => check_error(line, error),
                    }
                    match machine.parse_with_labels(line) {
                        Ok(parsed) => check_labels(&machine, line, parsed),
                        Err(error) => check_error(line, error),
                    }
                }
            }

            fn check_error(line: &str, error: mc::ParseError) {
                assert_eq!(error.column(), line[..error.offset()].chars().count() + 1);
                assert!(!error.to_string().is_empty());
            }

            fn check_instruction(machine: &mc::Machine, instruction: mc::Instruction) {
                let encoded = machine.encode(instruction).unwrap();
                let own = machine.printer().aliases(false).display(instruction).to_string();
                let again = machine.encode(machine.parse(&own).unwrap()).unwrap();
                assert_eq!(again.bytes(), encoded.bytes(), "{own}");
                // With aliases, two short instructions can have one text, so the bytes may differ.
                let text = machine.display(instruction).to_string();
                assert_eq!(machine.display(machine.parse(&text).unwrap()).to_string(), text);
            }

            fn check_labels(machine: &mc::Machine, line: &str, parsed: mc::Parsed<'_>) {
                let encoded = machine.encode(parsed.instruction()).unwrap();
                for fixup in encoded.fixups() {
                    assert!(line.contains(parsed.label(fixup.operand_index()).unwrap()));
                    let mut code = encoded.bytes().to_vec();
                    if let Err(error) = machine.apply(fixup, &mut code, 0x100, 0x120) {
                        assert!(matches!(error, mc::EncodeError::Operand(_)), "{error}");
                        assert_eq!(code, encoded.bytes());
                    }
                }
            }
        }
    };
}

machine!(riscv);
machine!(byte);

libfuzzer_sys::fuzz_target!(|line: &str| {
    riscv::check(line);
    byte::check(line);
});
