//! The guide and the README show this example as it is.

use std::path::Path;

use crate::{run, RISCV_MC};

const GUIDE: &str = include_str!("../../../../docs/assembler-guide.md");
const README: &str = include_str!("../../../../README.md");

/// What the two pages say of this example.
fn pages() -> [&'static str; 2] {
    let section = README.split_once("## From a description to an assembler").unwrap().1;
    [GUIDE.split_once("## With a selector").unwrap().0, section.split_once("\n## ").unwrap().0]
}

fn blocks<'p>(page: &'p str, language: &str) -> Vec<&'p str> {
    let starts = page.split("```").skip(1).step_by(2);
    let blocks: Vec<_> =
        starts.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect();
    assert!(!blocks.is_empty(), "there is no block of {language}");
    blocks
}

fn read_all(folder: &str) -> String {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    entries.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()).collect()
}

#[test]
fn the_program_computes_ten_factorial() {
    let listing = run(env!("CARGO_BIN_EXE_run"), "", "");
    assert_eq!((listing.status, listing.stderr.as_str()), (Some(0), ""));
    assert!(listing.stdout.ends_with(&format!("a0 = {}\n", (1..=10).product::<i64>())));
    assert_eq!(blocks(GUIDE, "text"), [listing.stdout]);
}

#[test]
fn each_snippet_is_in_the_example() {
    let rust = read_all("src/bin/run") + include_str!("../../build.rs");
    for (language, source) in [("tablegen", read_all("isa")), ("rust,ignore", rust)] {
        for line in pages().into_iter().flat_map(|page| blocks(page, language)).flat_map(str::lines)
        {
            assert!(source.contains(line.trim()), "the example has no line {line:?}");
        }
    }
}

#[test]
fn each_command_prints_what_is_shown() {
    for block in pages().into_iter().flat_map(|page| blocks(page, "console")) {
        for session in block.split("$ echo '").skip(1) {
            let (input, rest) = session.split_once("' | riscv-mc").unwrap();
            let (args, shown) = rest.split_once('\n').unwrap();
            let run = run(RISCV_MC, args, input);
            assert_eq!(run.stdout + &run.stderr, shown);
        }
    }
}
