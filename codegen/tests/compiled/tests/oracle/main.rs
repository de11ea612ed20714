//! Selected instructions must do what the program does: give its values, leave its memory, and make
//! each of its accesses once.
//!
//! Unlike the scan, this knows nothing of patterns, so it finds a test that the compiler left out.
//! `ORACLE_PROGRAMS=100000` runs more programs.

mod adapter;
mod machine;
mod memory;
mod program;
mod schedule;

use std::collections::BTreeSet;

use program::Program;
use schedule::{Progress, Selected};

const PROGRAMS: u64 = 10_000;

/// `select` takes a program, one of its nodes, and whether the machine has `MAC`. Returns the lines of
/// the patterns that were chosen.
fn compare(select: impl Fn(Progress, usize, bool) -> Option<Selected>) -> BTreeSet<usize> {
    let count = std::env::var("ORACLE_PROGRAMS").map_or(PROGRAMS, |text| text.parse().unwrap());
    let mut chosen = BTreeSet::new();
    for seed in 0..count {
        let mut random = fastrand::Rng::with_seed(seed);
        let (program, has_mac) = (Program::random(&mut random), random.bool());
        let code = schedule::compile(&program, |progress, node| {
            let selected = select(progress, node, has_mac);
            let selected = selected.unwrap_or_else(|| panic!("seed {seed}: {node} of {program:?}"));
            chosen.insert(selected.line);
            selected
        });
        let memory = memory::Memory::random(&mut random);
        assert_eq!(
            machine::run(&code, has_mac, memory.clone()),
            Ok(program.evaluate(memory)),
            "seed {seed}: {program:?} became {code:?}"
        );
    }
    chosen
}
