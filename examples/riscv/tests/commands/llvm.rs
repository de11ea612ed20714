//! `riscv-mc` against `llvm-mc-22`, line by line.

use std::collections::BTreeSet;

use crate::{run, squeezed, RISCV_MC};

const LLVM_MC: &str = "llvm-mc-22";
const MACHINE: &str = "-triple=riscv64 -mattr=+m,+a,+f,+d,+c,+zicsr,+zifencei --show-encoding";

/// For each line, its text and its bytes, or `None` if `program` refuses it.
fn answers(program: &str, args: &str, lines: &[String]) -> Vec<Option<String>> {
    let run = run(program, &format!("{MACHINE} {args}"), lines.join("\n") + "\n");
    let line_number = |line: &str| line.strip_prefix("<stdin>:")?.split(':').next()?.parse().ok();
    let refused: BTreeSet<usize> = run.stderr.lines().filter_map(line_number).collect();
    let mut printed = run.stdout.lines().filter(|line| line.contains("# encoding:")).map(squeezed);
    let answer = |number| (!refused.contains(&number)).then(|| printed.next().expect(program));
    let answers = (1..=lines.len()).map(answer).collect();
    assert_eq!(printed.next(), None, "{program} printed more lines than it read");
    answers
}

/// As LLVM 22 writes it, in the two cases where that differs.
fn respelt(answer: &str) -> String {
    let (mnemonic, rest) = answer.split_once(' ').unwrap();
    match mnemonic {
        // The example follows the manual that has these, as LLVM 21 does.
        "c.slli64" | "c.srli64" | "c.srai64" => {
            format!("{} {}", mnemonic.trim_end_matches("64"), rest.replace(" #", ", 0 #"))
        }
        // To leave `rne` out is an alias here. LLVM does it even with `-M no-aliases`.
        "fcvt.d.s" | "fcvt.d.w" | "fcvt.d.wu" => answer.replace(", rne", ""),
        _ => answer.to_owned(),
    }
}

/// Returns the text that both print.
fn compare(args: &str, lines: &[String]) -> Vec<String> {
    let (ours, theirs) = (answers(RISCV_MC, args, lines), answers(LLVM_MC, args, lines));
    let mut differences = Vec::new();
    for ((line, ours), theirs) in lines.iter().zip(&ours).zip(&theirs) {
        if ours.as_deref().map(respelt) != *theirs {
            differences.push(format!("{line}: we have {ours:?}, and LLVM {theirs:?}"));
        }
    }
    let shown = differences[..differences.len().min(30)].join("\n");
    assert!(differences.is_empty(), "{} differ with `{args}`:\n{shown}", differences.len());
    theirs.iter().flatten().map(|line| line.split(" #").next().unwrap().to_owned()).collect()
}

/// Both disassemble `words`, and then assemble the text. Returns how many were instructions.
fn compare_both_ways(words: impl Iterator<Item = Vec<u8>>) -> usize {
    let lines: Vec<_> = words.map(|bytes| format!("{bytes:?}").replace(',', "")).collect();
    let mut count = 0;
    for style in ["", "-M no-aliases -M numeric"] {
        let texts = compare(&format!("--disassemble {style}"), &lines);
        count = compare(style, &texts).len();
        assert_eq!(count, texts.len());
    }
    count
}

#[test]
#[ignore = "needs llvm-mc-22"]
fn every_16_bit_word() {
    let words = (0..=u16::MAX).filter(|word| word & 0b11 != 0b11);
    assert!(compare_both_ways(words.map(|word| word.to_le_bytes().to_vec())) > 46_000);
}

#[test]
#[ignore = "needs llvm-mc-22"]
fn random_32_bit_words() {
    let mut random = fastrand::Rng::with_seed(1);
    let word = |_| {
        // Aliases and system instructions need fields that are 0.
        let kept = [0x7F, 0xF80, 0x7000, 0xF_8000, 0x1F0_0000, 0xFE00_0000].into_iter();
        let mask: u32 = kept.filter(|&field| field == 0x7F || random.u8(..4) > 0).sum();
        random.u32(..) & mask | 0b11
    };
    // With these bits set, it would be the start of a longer instruction.
    let words = (0..100_000).map(word).filter(|word| word & 0b11100 != 0b11100);
    assert!(compare_both_ways(words.map(|word| word.to_le_bytes().to_vec())) > 30_000);
}
