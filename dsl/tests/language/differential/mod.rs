//! Compares the library with `llvm-tblgen-22` on generated programs, and on broken ones.
//!
//! `TDGEN_FUZZ_COUNT` sets how many programs a test tries, and `TDGEN_FUZZ_SEED` the first one's seed.

mod compare;
mod program;
mod regexes;
mod session;
mod tokens;
mod values;
mod world;

use std::ops::Range;

use compare::Verdict;
use fastrand::Rng;
use tdgen_dsl::{Error, Limits, Loader, Records};

use crate::common::{Choose, Dump, INPUT_NAME, cases};

#[test]
#[ignore = "needs llvm-tblgen-22"]
fn generated_programs_expand_as_in_the_reference() {
    compare_all(seeds(600), program::generate, 60);
}

#[test]
#[ignore = "needs llvm-tblgen-22"]
fn mutated_programs_expand_as_in_the_reference() {
    let originals = originals();
    compare_all(seeds(1_200), |seed| mutant(seed, &originals), 10);
}

#[test]
#[ignore = "needs llvm-tblgen-22"]
fn regular_expressions_match_as_in_the_reference() {
    compare_all(seeds(300), regexes::generate, 50);
}

#[test]
fn no_program_panics_and_every_error_has_a_place() {
    let originals = originals();
    for seed in seeds(100) {
        for program in [program::generate(seed), mutant(seed, &originals), regexes::generate(seed)]
        {
            let outcome = std::panic::catch_unwind(|| match load(&program) {
                Ok(records) => {
                    [Dump::Text, Dump::Json].iter().all(|it| !it.of(&records).is_empty())
                }
                Err(error) => {
                    error.diagnostics().iter().all(|diagnostic| diagnostic.location().is_some())
                        && error.to_string().contains(INPUT_NAME)
                }
            });
            assert!(outcome.unwrap_or(false), "seed {seed}:\n{program}");
        }
    }
}

fn load(program: &str) -> Result<Records, Error> {
    loader().warn_on_unused_template_args(false).load_str(INPUT_NAME, program)
}

/// With low limits, since a mutation can make a loop or a recursion endless.
fn loader() -> Loader {
    let mut limits = Limits::default();
    (limits.nesting, limits.recursion, limits.list_length) = (100, 1_000, 10_000);
    Loader::new().limits(limits)
}

fn seeds(default_count: u64) -> Range<u64> {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let first = number("TDGEN_FUZZ_SEED").unwrap_or(0);
    first..first + number("TDGEN_FUZZ_COUNT").unwrap_or(default_count)
}

fn originals() -> Vec<String> {
    // A rejected case mostly stays so, whatever is done to it, so it gets fewer turns.
    let folders = ["accept", "accept", "accept", "accept", "reject"];
    folders.into_iter().flat_map(cases).map(|(_, text)| text).collect()
}

fn mutant(seed: u64, originals: &[String]) -> String {
    let mut random = Rng::with_seed(!seed);
    let original = match random.percent(30) {
        true => program::generate(seed),
        false => random.pick(originals).unwrap(),
    };
    tokens::mutate(&original, &mut random)
}

/// The reference must accept `least_percent` of the programs, or agreeing would prove little.
fn compare_all(seeds: Range<u64>, program_for: impl Fn(u64) -> String, least_percent: usize) {
    const MOST_DIFFERENCES: usize = 10;
    let (mut verdicts, mut differences) = (Vec::new(), 0);
    for seed in seeds {
        let program = program_for(seed);
        let mut verdict = compare::compare(&program);
        if let Verdict::Differs(kind, _) = verdict {
            let small = tokens::shrink(&program, |smaller| compare::differs_by(smaller, kind));
            if compare::is_misread_by_the_reference(&small) {
                verdict = Verdict::Deliberate;
            } else {
                println!(
                    "seed {seed}: {verdict}\nshrunk:\n{small}\n{}\n",
                    compare::compare(&small)
                );
                differences += 1;
            }
            assert!(differences < MOST_DIFFERENCES, "stopping after {differences} differences");
        }
        verdicts.push(verdict);
    }
    let count = |wanted| verdicts.iter().filter(|&verdict| *verdict == wanted).count();
    let (total, accepted) = (verdicts.len(), count(Verdict::BothAccept));
    println!(
        "{total} programs: {accepted} accepted, {} rejected, {} deliberately different, {} unanswered",
        count(Verdict::BothReject),
        count(Verdict::Deliberate),
        count(Verdict::NoAnswer)
    );
    assert_eq!(differences, 0, "the differences are printed above");
    // A few programs are a replay, not a sample.
    assert!(total < 100 || accepted * 100 >= total * least_percent, "too few were accepted");
}
