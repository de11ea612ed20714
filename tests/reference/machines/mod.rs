//! A machine's tables and patterns, against what the `llvm-tblgen` of its own release generates.
//!
//! Our tables are compiled and run, and LLVM's are read from its C++. Both become [`Facts`].

mod calling_conv;
mod cpp;
mod mappings;
mod mca;
mod opcodes;
mod patterns;
mod registers;
mod sched;
mod subtargets;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use tdgen::Generator;
use tdgen::dsl::Records;

use crate::in_project;
use crate::programs::{output_of, run_against};

/// A subject such as `encoding R0`, and what is said of it.
type Facts = BTreeMap<String, String>;

/// For the programs that print our facts, a line for each.
const PRINTING: &str = r#"
    #[allow(dead_code)]
    fn sorted<T: ToString>(items: impl Iterator<Item = T>) -> String {
        let mut items: Vec<_> = items.map(|item| item.to_string()).collect();
        items.sort();
        items.join(" ")
    }
"#;

struct Machine {
    tblgen: OsString,
    input: PathBuf,
    include_dir: PathBuf,
    define: Option<&'static str>,
    records: Records,
}

impl Machine {
    fn load(
        tblgen: OsString,
        input: PathBuf,
        include_dir: PathBuf,
        define: Option<&'static str>,
    ) -> Machine {
        let mut loader = tdgen::loader().include_dir(&include_dir);
        if let Some(name) = define {
            loader = loader.define(name);
        }
        let records = loader.load_file(&input).unwrap();
        Machine { tblgen, input, include_dir, define, records }
    }

    fn reference(&self, action: &str) -> String {
        let mut command = Command::new(&self.tblgen);
        command.arg(action).args(self.define.map(|name| format!("-D{name}")));
        command.arg("-I").arg(&self.include_dir).arg("-I").arg(self.input.parent().unwrap());
        output_of(command.arg(&self.input))
    }

    /// Another program of the reference's release, such as `llc`.
    fn tool(&self, name: &str) -> Command {
        let tblgen = Path::new(&self.tblgen);
        let file = tblgen.file_name().unwrap().to_str().unwrap();
        Command::new(tblgen.with_file_name(file.replace("llvm-tblgen", name)))
    }

    /// The code of `generator`, with no hook to write.
    fn generate(&self, generator: Generator) -> String {
        generator.allow_unwritten_hooks(true).generate(&self.records).unwrap()
    }

    /// What differs in the tables.
    fn compare_tables(&self) -> Vec<String> {
        let code = match Generator::new().instr_info().generate(&self.records) {
            Ok(code) => code,
            Err(error) => return vec![error.to_string()],
        };
        let mut theirs = registers::theirs(self);
        let program =
            [PRINTING, &registers::program(&theirs), opcodes::PROGRAM, subtargets::PROGRAM];
        theirs.extend(opcodes::theirs(self));
        theirs.extend(subtargets::theirs(self));

        let mut ours = Facts::new();
        for line in run_against(&code, &program.concat()).lines() {
            let (subject, fact) = line.split_once('\t').unwrap();
            ours.insert(subject.to_owned(), fact.to_owned());
        }
        for facts in [&mut ours, &mut theirs] {
            opcodes::drop_incomparable(facts, &self.records);
        }
        println!("{} facts are compared", theirs.len());
        differences(&ours, &theirs)
    }
}

/// What `program` prints about `code`.
fn facts_of(code: &str, program: &str) -> Facts {
    let printed = run_against(code, &[PRINTING, program].concat());
    let facts = printed.lines().map(|line| line.split_once('\t').unwrap());
    facts.map(|(subject, fact)| (subject.to_owned(), fact.to_owned())).collect()
}

fn sorted<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    items.sort();
    items.join(" ")
}

/// A line for each subject, with the words that only one side has.
fn differences(ours: &Facts, theirs: &Facts) -> Vec<String> {
    let mut lines = Vec::new();
    for subject in ours.keys().chain(theirs.keys()).collect::<BTreeSet<_>>() {
        match (ours.get(subject), theirs.get(subject)) {
            (Some(our), Some(their)) if our == their => {}
            (Some(our), Some(their)) => {
                let our_words: BTreeSet<_> = our.split(' ').collect();
                let their_words: BTreeSet<_> = their.split(' ').collect();
                let only_ours = sorted(our_words.difference(&their_words));
                let only_theirs = sorted(their_words.difference(&our_words));
                lines.push(match our_words == their_words {
                    true => format!("{subject}: ours [{our}], LLVM's [{their}]"),
                    false => {
                        format!("{subject}: only ours [{only_ours}], only LLVM's [{only_theirs}]")
                    }
                });
            }
            (our, their) => lines.push(format!("{subject}: ours {our:?}, LLVM's {their:?}")),
        }
    }
    lines
}

#[test]
#[ignore = "needs llvm-19, llvm-19-dev, llvm-22 and llvm-22-dev"]
fn a_small_machine_is_read_alike() {
    for (release, define) in [(19, None), (22, Some("LLVM_22"))] {
        let machine = Machine::load(
            format!("llvm-tblgen-{release}").into(),
            in_project("tests/data/llvm_machine.td"),
            format!("/usr/lib/llvm-{release}/include").into(),
            define,
        );
        assert_eq!(machine.compare_tables(), [""; 0], "LLVM {release}");
        assert_eq!(patterns::compare(&machine), [""; 0], "LLVM {release}");
    }
}

mod source_tree_machines {
    use super::*;

    #[test]
    #[ignore = "needs an LLVM source tree in LLVM_TREE, and its llvm-tblgen in LLVM_TBLGEN"]
    fn tables_are_alike() {
        compare_back_ends(Machine::compare_tables);
    }

    #[test]
    #[ignore = "needs an LLVM source tree in LLVM_TREE, and its llvm-tblgen in LLVM_TBLGEN"]
    fn patterns_are_alike() {
        compare_back_ends(patterns::compare);
    }

    #[test]
    #[ignore = "needs an LLVM source tree in LLVM_TREE, and its llvm-tblgen in LLVM_TBLGEN"]
    fn mappings_are_alike() {
        compare_back_ends(mappings::compare);
    }

    #[test]
    #[ignore = "needs an LLVM source tree in LLVM_TREE, and its llvm-tblgen in LLVM_TBLGEN"]
    fn scheduling_models_are_alike() {
        compare_back_ends(sched::compare);
    }

    #[test]
    #[ignore = "needs an LLVM source tree in LLVM_TREE, and its llvm-tblgen in LLVM_TBLGEN"]
    fn callee_saved_registers_are_alike() {
        compare_back_ends(calling_conv::compare_callee_saved);
    }

    #[test]
    #[ignore = "needs a tree of LLVM 21 in LLVM_TREE, and llvm-mca and llvm-mc beside LLVM_TBLGEN"]
    fn latencies_are_those_of_llvm_mca() {
        let unlike = mca::TARGETS.iter().flat_map(|it| mca::compare(&back_end(it.back_end), it));
        assert_eq!(unlike.collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    #[ignore = "needs an LLVM source tree in LLVM_TREE, and llc beside LLVM_TBLGEN"]
    fn arguments_go_where_llc_takes_them_from() {
        for target in calling_conv::TARGETS {
            let unlike = calling_conv::compare_with_llc(&back_end(target.back_end), target);
            assert_eq!(unlike, [""; 0], "{}", target.back_end);
        }
    }

    fn llvm() -> PathBuf {
        Path::new(&std::env::var_os("LLVM_TREE").expect("LLVM_TREE must name an LLVM tree"))
            .join("llvm")
    }

    fn back_end(name: &str) -> Machine {
        let tblgen =
            std::env::var_os("LLVM_TBLGEN").expect("LLVM_TBLGEN must name its llvm-tblgen");
        let file = if name == "PowerPC" { "PPC" } else { name };
        let input = llvm().join(format!("lib/Target/{name}/{file}.td"));
        Machine::load(tblgen, input, llvm().join("include"), None)
    }

    /// Every back end, or those that `LLVM_BACK_ENDS` lists with commas.
    fn compare_back_ends(compare: fn(&Machine) -> Vec<String>) {
        let names: Vec<String> = match std::env::var("LLVM_BACK_ENDS") {
            Ok(list) => list.split(',').map(str::to_owned).collect(),
            Err(_) => folders_in(&llvm().join("lib/Target")),
        };
        assert!(!names.is_empty());
        let mut unlike = Vec::new();
        for name in names {
            println!("{name}:");
            let differences = compare(&back_end(&name));
            for line in &differences {
                println!("  {line}");
            }
            if !differences.is_empty() {
                unlike.push(name);
            }
        }
        assert_eq!(unlike, [""; 0]);
    }

    fn folders_in(folder: &Path) -> Vec<String> {
        let entries = std::fs::read_dir(folder).unwrap().map(Result::unwrap);
        let folders = entries.filter(|entry| entry.path().is_dir());
        let mut names: Vec<_> = folders.map(|it| it.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}
