//! Generated assemblers and disassemblers. Expected bytes and text are worked out from the
//! descriptions in `td/`. One program holds all these tests, since it is linked only once.

/// Declares, for the `mc` in scope, checks that hold for any machine.
macro_rules! round_trips {
    () => {
        /// Whatever `bytes` start with encodes to bytes that decode the same.
        fn decode_and_encode(machine: &mc::Machine, bytes: &[u8]) -> Option<mc::Instruction> {
            let decoded = machine.decode(bytes).map(|it| (it.instruction, it.size));
            // The quick ways are only taken where there are bytes for any instruction.
            let mut padded = [0xA5; 16];
            padded[..bytes.len()].copy_from_slice(bytes);
            let with_more = machine.decode(&padded).map(|it| (it.instruction, it.size));
            assert_eq!(machine.decode_instruction(&padded), with_more, "{bytes:02x?}");
            let opcode = with_more.map(|(instruction, size)| (instruction.opcode(), size));
            assert_eq!(machine.decode_opcode(&padded), opcode, "{bytes:02x?}");

            let (instruction, size) = decoded.ok()?;
            assert_eq!(with_more, decoded, "{bytes:02x?}");
            let encoded = machine.encode(instruction).unwrap();
            let again = machine.decode(encoded.bytes()).map(|it| (it.instruction, it.size));
            assert_eq!(again, Ok((instruction, size)), "{bytes:02x?}");
            Some(instruction)
        }

        /// Its text, in each style, parses to the shortest instruction that does the same.
        fn print_and_parse(machine: &mc::Machine, instruction: mc::Instruction) {
            let printer = machine.printer();
            let plain = printer.aliases(false).register_names(mc::RegisterNames::AsmName);
            for (printer, meant) in [(printer, machine.expand(instruction)), (plain, instruction)] {
                let text = printer.display(meant).to_string();
                assert_eq!(printer.display(instruction).to_string(), text);
                print_in_each_way(printer, instruction, &text);
                let parsed = machine.parse(&text).unwrap_or_else(|it| panic!("{text}: {it:?}"));
                let is_shorter_twin =
                    parsed.size() < meant.size() && printer.display(parsed).to_string() == text;
                assert!(parsed == machine.compress(meant) || is_shorter_twin, "{text}: {parsed:?}");
            }
        }

        fn print_in_each_way(printer: mc::Printer, instruction: mc::Instruction, text: &str) {
            let mut joined = String::new();
            let join = |_, piece: &str| std::fmt::Write::write_str(&mut joined, piece);
            printer.pieces(&instruction, join).unwrap();
            assert_eq!(joined, text);
            for size in [mc::QUICK_ROOM.max(text.len()), text.len(), text.len() - 1] {
                let mut room = vec![0; size];
                let written = printer.write_bytes(&instruction, &mut room).map(|it| &room[..it]);
                assert_eq!(written, (size >= text.len()).then_some(text.as_bytes()));
            }
        }
    };
}

mod alone;
mod byte;
mod corners;
mod fixups;
mod llvm_bare;
mod llvm_declared;
mod lowering;
mod parsing;
mod printing;
mod riscv;
mod wide;

use tdgen_compiled_tests::machine_code::byte::{Features, mc::Machine};

/// The machine of `byte.td`, with `flags` such as `+mul`.
fn byte_machine(flags: &str) -> Machine {
    Machine::new(Features::EMPTY.with_flags(flags).unwrap())
}
