//! Latencies, micro-ops and throughputs against what `llvm-mca` prints for real instructions.
//!
//! Each opcode's encoding is filled with random operands, `llvm-mc` turns those words into text, and
//! `llvm-mca` says which opcode it took each line for.

use std::collections::BTreeSet;
use std::fmt::Write;

use tdgen::Generator;
use tdgen::dsl::{Bit, Bits};

use super::{Facts, Machine, differences, facts_of};
use crate::programs::output_of;

pub struct Target {
    pub back_end: &'static str,
    triple: &'static str,
    processors: &'static [&'static str],
}

pub const TARGETS: &[Target] = &[
    Target {
        back_end: "RISCV",
        triple: "riscv64",
        processors: &["sifive-u74", "sifive-x280", "sifive-p670", "spacemit-x60"],
    },
    Target {
        back_end: "AArch64",
        triple: "aarch64",
        processors: &["cortex-a55", "cortex-a57", "neoverse-n1", "neoverse-v2"],
    },
];

const WORDS_FOR_OPCODE: usize = 4;
const LEAST_OPCODES: usize = 150;

const PROGRAM: &str = r#"
    for name in PROCESSORS {
        let model = sched::Model::of(Processor::from_name(name).unwrap()).unwrap();
        for &opcode in Opcode::ALL {
            let fact = model.timing(opcode).map(|it| {
                format!("{} {} {:.2}", it.micro_ops(), it.latency(), it.reciprocal_throughput())
            });
            println!("{opcode:?} on {name}\t{}", fact.unwrap_or_else(|why| format!("{why:?}")));
        }
    }
"#;

pub fn compare(machine: &Machine, target: &Target) -> Vec<String> {
    let program = PROGRAM.replace("PROCESSORS", &format!("{:?}", target.processors));
    let all = facts_of(&machine.generate(Generator::new().sched_models()), &program);
    let folder = tempfile::tempdir().unwrap();
    let (words, lines) = (folder.path().join("words"), folder.path().join("lines.s"));
    std::fs::write(&words, random_words(machine)).unwrap();

    let mut unlike = Vec::new();
    for processor in target.processors {
        let cpu = format!("-mcpu={processor}");
        let mut mc = machine.tool("llvm-mc");
        // It fails if any word is no instruction of this processor.
        let text = mc.args(["-disassemble", "-triple", target.triple, &cpu]).arg(&words).output();
        let text = String::from_utf8(text.expect("llvm-mc must be there").stdout).unwrap();
        let mut sample = Vec::from_iter(text.lines().collect::<BTreeSet<_>>());
        // After these, llvm-mca would time the pseudo-instructions for that vector type, or crash.
        sample.retain(|line| !line.contains("vsetvli") && !line.contains("vsetivli"));
        std::fs::write(&lines, sample.join("\n") + "\n").unwrap();

        let mut mca = machine.tool("llvm-mca");
        mca.args(["-mtriple", target.triple, &cpu, "-instruction-tables=full"]).arg(&lines);
        mca.args(["-resource-pressure=false", "-skip-unsupported-instructions=any"]);
        let mut theirs = read_table(machine, &output_of(&mut mca), processor);
        let count = theirs.len();
        theirs.retain(|subject, _| all[subject] != "Variant");
        let ours = theirs.keys().map(|subject| (subject.clone(), all[subject].clone())).collect();
        let own = differences(&ours, &theirs);
        let (compared, variants) = (theirs.len(), count - theirs.len());
        println!(
            "{processor}: {} of {compared} opcodes differ; {variants} have variants",
            own.len()
        );
        assert!(compared >= LEAST_OPCODES, "too few instructions ran on {processor}");
        unlike.extend(own);
    }
    unlike
}

/// A line for each, as `llvm-mc` reads them.
fn random_words(machine: &Machine) -> String {
    let (mut random, mut text) = (fastrand::Rng::with_seed(15), String::new());
    for def in machine.records.derived_from("Instruction").unwrap() {
        let (Ok(bits), Ok(size @ 1..=8)) = (def.get::<Bits>("Inst"), def.get::<usize>("Size"))
        else {
            continue;
        };
        for _ in 0..WORDS_FOR_OPCODE {
            let mut word = 0_u64;
            for (place, bit) in bits.iter().take(8 * size).enumerate() {
                let is_set = bit == Bit::One || bit != Bit::Zero && random.bool();
                word |= u64::from(is_set) << place;
            }
            let bytes = word.to_le_bytes().map(|byte| format!("{byte:#04x}"));
            writeln!(text, "[{}]", bytes[..size].join(" ")).unwrap();
        }
    }
    text
}

fn read_table(machine: &Machine, printed: &str, processor: &str) -> Facts {
    let mut facts = Facts::new();
    let is_opcode = |word: &&&str| {
        machine.records.def(word).is_some_and(|def| def.is_subclass_of("Instruction"))
    };
    for line in printed.split_once("Instructions:\n").unwrap().1.lines() {
        let words: Vec<_> = line.split_whitespace().collect();
        if let Some(opcode) = words.iter().find(is_opcode) {
            facts.insert(format!("{opcode} on {processor}"), words[..3].join(" "));
        }
    }
    facts
}
