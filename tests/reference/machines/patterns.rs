//! Selection patterns, against the comments in LLVM's matcher table.

use std::collections::BTreeSet;

use tdgen::{Generator, Patterns};

use super::Machine;
use crate::programs::run_against;

/// What differs. The reference leaves out a pattern that matches just what an earlier one does.
pub fn compare(machine: &Machine) -> Vec<String> {
    let ours = match Patterns::compile(&machine.records) {
        Ok(patterns) => patterns_in(&patterns.to_string()),
        Err(error) => return vec![error.to_string()],
    };
    let definitions = machine.records.derived_from("Pattern").unwrap();
    // The reference has no selector for a back end without patterns.
    if ours.is_empty() && definitions.is_empty() {
        return Vec::new();
    }
    let theirs = patterns_in(&machine.reference("-gen-dag-isel"));
    let mut differences: Vec<_> =
        theirs.difference(&ours).map(|pattern| format!("only LLVM has {pattern}")).collect();
    let extra: Vec<_> = ours.difference(&theirs).collect();
    println!("LLVM has {} patterns, and {} more are listed", theirs.len(), extra.len());
    if extra.len() * 20 > theirs.len() {
        differences.extend(extra.iter().map(|pattern| format!("only we have {pattern}")));
    }
    // The selector must also compile.
    run_against(
        &Generator::new().asm_writer().dag_isel().generate(&machine.records).unwrap(),
        "assert!(!Opcode::ALL.is_empty());",
    );
    differences
}

/// Each `Src:` line with its `Dst:` line. Releases number anonymous records differently.
fn patterns_in(text: &str) -> BTreeSet<String> {
    let lines: Vec<_> = text.lines().map(|line| line.trim_start_matches([' ', '/'])).collect();
    let pairs = lines.windows(2).filter(|pair| pair[0].starts_with("Src: "));
    let unnumbered = |pair: &[&str]| {
        let pair = pair.join("\n");
        let pieces = pair.split("anonymous_");
        pieces.map(|piece| piece.trim_start_matches(|it: char| it.is_ascii_digit())).collect()
    };
    pairs.map(unnumbered).collect()
}
