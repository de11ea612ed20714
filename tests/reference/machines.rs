//! Patterns, opcodes and register classes, against what `llvm-tblgen-19` generates.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use tdgen::dsl::Records;

use crate::in_project;
use crate::programs::{output_of, run_against};

/// What the reference calls the flags that are compared, and what the generated code does.
const FLAGS: [(&str, &str); 7] = [
    ("MayLoad", "MayLoad"),
    ("MayStore", "MayStore"),
    ("UnmodeledSideEffects", "HasSideEffects"),
    ("Call", "IsCall"),
    ("Branch", "IsBranch"),
    ("Commutable", "IsCommutable"),
    ("Pseudo", "IsPseudo"),
];

struct Machine {
    input: PathBuf,
    include_dir: PathBuf,
    records: Records,
}

impl Machine {
    fn load(input: PathBuf, include_dir: PathBuf) -> Machine {
        let records = tdgen::loader().include_dir(&include_dir).load_file(&input).unwrap();
        Machine { input, include_dir, records }
    }

    fn reference(&self, action: &str) -> String {
        let mut command = Command::new("llvm-tblgen-19");
        command.arg(action).arg("-I").arg(&self.include_dir);
        output_of(command.arg("-I").arg(self.input.parent().unwrap()).arg(&self.input))
    }

    /// The reference leaves out a pattern that matches just what an earlier one does.
    fn compare_patterns(&self) {
        let theirs = patterns_in(&self.reference("-gen-dag-isel"));
        let ours = patterns_in(&tdgen::Patterns::compile(&self.records).unwrap().to_string());
        assert!(!theirs.is_empty());
        assert_eq!(theirs.difference(&ours).take(3).collect::<Vec<_>>(), [""; 0]);
        let extra = ours.difference(&theirs).count();
        println!("{} patterns agree, and {extra} more are listed", theirs.len());
        assert!(extra * 20 <= theirs.len(), "{:?}", ours.difference(&theirs).next());
    }

    fn compare_tables(&self) {
        let code = tdgen::Generator::new().asm_writer().dag_isel().generate(&self.records).unwrap();
        let flags = FLAGS.map(|(_, flag)| format!("InstructionFlag::{flag}")).join(", ");
        let printed = run_against(
            &code,
            &format!(
                r#"
                for &it in Opcode::ALL {{
                    let (count, flags) = (it.operands().len(), [{flags}].map(|flag| it.has(flag)));
                    println!("opcode {{it:?}} {{}} {{count}} {{}} {{flags:?}}", it as usize, it.def_count());
                }}
                for class in RegisterClass::ALL {{ println!("class {{class:?}} {{:?}}", class.members()); }}"#
            ),
        );
        let ours = |kind: &str| -> BTreeMap<_, _> {
            printed.lines().filter_map(|line| line.strip_prefix(kind)?.split_once(' ')).collect()
        };
        let (opcodes, classes) = (ours("opcode "), ours("class "));
        self.compare_opcodes(&opcodes);
        self.compare_classes(&classes);
        println!("{} opcodes and {} classes agree", opcodes.len(), classes.len());
    }

    fn compare_opcodes(&self, ours: &BTreeMap<&str, &str>) {
        let cpp = self.reference("-gen-instr-info");
        let rows: Vec<_> = cpp.lines().filter_map(|line| line.split_once("// Inst #")).collect();
        assert_eq!(ours.len(), rows.len());
        let (mut our_anonymous, mut their_anonymous) = (Vec::new(), Vec::new());
        for (row, comment) in rows {
            let name = comment.split_once(" = ").unwrap().1;
            let numbers: Vec<_> = row.trim_start_matches([' ', '{']).split(",\t").collect();
            let flags = FLAGS.map(|(flag, _)| row.contains(&format!("MCID::{flag})")));
            let facts = format!("{} {} {flags:?}", numbers[1], numbers[2]);
            if name.starts_with("anonymous_") {
                their_anonymous.push(facts);
                continue;
            }
            let (number, rest) = ours[name].split_once(' ').unwrap();
            assert_eq!(rest, facts, "{name}");
            // The order of the opcodes that all targets have is in LLVM's C++.
            let namespace = self.records.def(name).unwrap().get::<&str>("Namespace").unwrap();
            assert!(namespace == "TargetOpcode" || number == numbers[0], "{name}");
        }
        // Releases number these differently, so their names cannot pair them.
        let anonymous = ours.iter().filter(|(name, _)| name.starts_with("anonymous_"));
        our_anonymous.extend(anonymous.map(|(_, facts)| facts.split_once(' ').unwrap().1));
        our_anonymous.sort_unstable();
        their_anonymous.sort_unstable();
        assert_eq!(our_anonymous, their_anonymous);
    }

    /// The reference also makes up classes of its own.
    fn compare_classes(&self, ours: &BTreeMap<&str, &str>) {
        let cpp = self.reference("-gen-register-info");
        assert_eq!(ours.len(), self.records.derived_from("RegisterClass").unwrap().len());
        for (name, members) in ours {
            let list = cpp.split_once(&format!("const MCPhysReg {name}[] = {{\n"));
            let list = list.map_or("", |(_, rest)| rest.lines().next().unwrap());
            let theirs: Vec<_> =
                list.split(',').filter_map(|it| Some(it.split_once("::")?.1)).collect();
            assert_eq!(*members, format!("[{}]", theirs.join(", ")), "{name}");
        }
    }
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

#[test]
#[ignore = "needs llvm-19 and llvm-19-dev"]
fn a_small_machine_is_read_alike() {
    let input = in_project("tests/data/llvm_machine.td");
    let machine = Machine::load(input, "/usr/lib/llvm-19/include".into());
    machine.compare_patterns();
    machine.compare_tables();
}

mod source_tree_19 {
    use super::*;

    #[test]
    #[ignore = "needs llvm-19, and an LLVM 19 source tree in LLVM_19_TREE"]
    fn back_ends_are_read_alike() {
        let tree =
            std::env::var_os("LLVM_19_TREE").expect("LLVM_19_TREE must name an LLVM 19 tree");
        let llvm = Path::new(&tree).join("llvm");
        for name in ["NVPTX", "X86", "RISCV", "AMDGPU"] {
            println!("{name}:");
            let input = llvm.join(format!("lib/Target/{name}/{name}.td"));
            let machine = Machine::load(input, llvm.join("include"));
            machine.compare_tables();
            machine.compare_patterns();
        }
    }
}
