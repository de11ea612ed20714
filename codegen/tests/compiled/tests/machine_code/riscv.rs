//! Round trips through RV64GC. `examples/riscv` compares it with llvm-mc.

use std::collections::BTreeSet;

use mc::{DecodeError, Machine};
use tdgen_compiled_tests::machine_code::riscv::{Features, Opcode, Processor, mc};

round_trips!();

fn rv64gc() -> Machine {
    Machine::new(Features::of(Processor::Rv64gc))
}

/// The two low bits of a longer instruction.
const IS_LONG: u16 = 0b11;

#[test]
fn every_16_bit_word_decodes_and_encodes() {
    let (machine, mut reserved) = (rv64gc(), 0);
    for word in 0..=u16::MAX {
        let bytes = word.to_le_bytes();
        let is_valid = decode_and_encode(&machine, &bytes).is_some();
        if word & IS_LONG == IS_LONG {
            assert!(!is_valid, "{word:#x}");
        } else if !is_valid {
            assert_eq!(machine.decode(&bytes), Err(DecodeError::Invalid), "{word:#x}");
            reserved += 1;
        }
    }
    // A row of quadrant 0; `c.addi4spn` by 0, but for `c.unimp`; two rows of arithmetic; `c.addiw`,
    // `c.lwsp` and `c.ldsp` to x0; `c.lui` and `c.addi16sp` of 0; `c.jr x0`.
    assert_eq!(reserved, 2048 + 7 + 2 * 64 + 3 * 64 + 32 + 1);
}

#[test]
fn every_16_bit_instruction_prints_and_parses() {
    let machine = rv64gc();
    for decoded in (0..=u16::MAX).filter_map(|word| machine.decode(&word.to_le_bytes()).ok()) {
        print_and_parse(&machine, decoded.instruction);
    }
}

#[test]
fn random_32_bit_words_round_trip() {
    let base = Machine::new(Features::EMPTY);
    let (mut random, mut seen) = (fastrand::Rng::with_seed(4), BTreeSet::new());
    for machine in [rv64gc(), base] {
        for _ in 0..15_000 {
            // Aliases need fields that are 0.
            let sparse = if random.bool() { random.u32(..) | 0x7F } else { u32::MAX };
            let word = random.u32(..) & sparse | u32::from(IS_LONG);
            let Some(instruction) = decode_and_encode(&machine, &word.to_le_bytes()) else {
                continue;
            };
            print_and_parse(&machine, instruction);
            assert_eq!(machine.decode(&word.to_le_bytes()[..3]), Err(DecodeError::Incomplete));
            seen.insert(instruction.opcode());
        }
    }
    assert!(seen.len() > Opcode::ALL.len() / 2, "only {} opcodes came up", seen.len());
}

#[test]
#[ignore = "takes minutes; run `cargo exhaustive`"]
fn exhaustive_every_32_bit_word_decodes_and_encodes() {
    let machine = rv64gc();
    let count_from = |first: u32, step: usize| {
        let mut counts = vec![0_u64; Opcode::ALL.len()];
        for high in (first..=0xFFFF).step_by(step) {
            for word in high << 16..=high << 16 | 0xFFFF {
                if let Some(instruction) = decode_and_encode(&machine, &word.to_le_bytes()) {
                    counts[instruction.opcode() as usize] += 1;
                }
            }
        }
        counts
    };
    let step = std::thread::available_parallelism().map_or(1, usize::from);
    let parts: Vec<_> = std::thread::scope(|scope| {
        let spawn = |first| scope.spawn(move || count_from(first, step));
        let threads: Vec<_> = (0..step as u32).map(spawn).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    let count = |opcode: Opcode| parts.iter().map(|counts| counts[opcode as usize]).sum::<u64>();
    println!("{} words decode", Opcode::ALL.iter().copied().map(count).sum::<u64>());
    // Each has as many words as its operands have values.
    let counts = [Opcode::Ecall, Opcode::Add, Opcode::Addi, Opcode::Jal, Opcode::CJ].map(count);
    assert_eq!(counts, [1, 1 << 15, 1 << 22, 1 << 25, 1 << (11 + 16)]);
}
