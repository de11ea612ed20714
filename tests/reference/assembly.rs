//! The backend's output: ptxas and `llvm-mc-22` must take it, and it should be what `llc-22` writes.

use std::collections::BTreeMap;
use std::process::Command;

use tdgen_backend::nvptx::{Intrinsic, IntrinsicType, ValueType};
use tdgen_backend::{Compiler, Module, Options};
use tdgen_test_inputs::{cases, programs};

use crate::programs::output_of;

pub fn compile(options: &Options, text: &str) -> String {
    Compiler::new(options).unwrap().compile(&Module::read("test.ll", text).unwrap()).unwrap()
}

pub fn assemble(processor: &str, assembly: &str) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("input"), assembly).unwrap();
    let (program, flags) = match processor.starts_with("sm_") {
        true => ("ptxas", format!("--compile-only --opt-level=0 --gpu-name={processor}")),
        false => (
            "llvm-mc-22",
            format!("-triple=amdgcn -filetype=obj --fatal-warnings -mcpu={processor}"),
        ),
    };
    output_of(
        Command::new(program)
            .current_dir(folder.path())
            .args(flags.split(' '))
            .args(["input", "-o", "output"]),
    );
}

#[test]
#[ignore = "needs llvm-22 and ptxas"]
fn every_case_assembles() {
    // ptxas knows formatted stores only of 32 bits, and refuses these from llc too.
    let is_refused =
        |function: &&str| function.contains("@llvm.nvvm.sust.p.") && !function.contains("i32.trap");
    for run in cases::runs() {
        let (refused, rest): (Vec<_>, Vec<_>) = run.text.split("\ndefine ").partition(is_refused);
        assert_eq!(refused.len(), if run.label().contains("surface") { 30 } else { 0 });
        assemble(run.flag("-mcpu"), &compile(&run.options(), &rest.join("\ndefine ")));
    }
}

#[test]
#[ignore = "needs ptxas"]
fn every_libdevice_call_assembles() {
    let text: String =
        cases::libdevice_functions(1).into_iter().map(|function| function.0).collect();
    for processor in ["sm_50", "sm_90"] {
        assemble(processor, &compile(&Options::new("nvptx64", processor).libdevice(true), &text));
    }
}

/// With its operands in registers, and as constants.
#[test]
#[ignore = "needs ptxas"]
fn every_other_intrinsic_assembles() {
    let name = |ty: &IntrinsicType| match ty {
        IntrinsicType::Value(ValueType::F32) => "float",
        IntrinsicType::Value(ValueType::F64) => "double",
        IntrinsicType::Value(integer) => integer.name(),
        _ => panic!("{ty:?} is no plain type"),
    };
    let mut text = String::new();
    for (number, intrinsic) in
        Intrinsic::ALL.iter().filter(|it| !it.name().contains(".su")).enumerate()
    {
        let (callee, result) = (intrinsic.name(), intrinsic.results().first().map_or("void", name));
        let list = |value: &dyn Fn(usize) -> String| {
            let typed = intrinsic
                .params()
                .iter()
                .enumerate()
                .map(|(at, ty)| format!("{} {}", name(ty), value(at)));
            typed.collect::<Vec<_>>().join(", ")
        };
        let (registers, constants) =
            (list(&|at| format!("%a{at}")), list(&|_| "zeroinitializer".to_owned()));
        // No barrier is for 0 threads.
        let constants = if callee.ends_with(".count") { "i32 1, i32 64" } else { &constants };
        text += &format!(
            "define void @f{number}({registers}) {{
              call {result} @{callee}({registers})
              call {result} @{callee}({constants})
              ret void
            }}\n"
        );
    }
    assemble("sm_90", &compile(&Options::new("nvptx64", "sm_90"), &text));
}

#[test]
#[ignore = "needs llvm-22 and ptxas"]
fn random_functions_assemble() {
    for processor in programs::PROCESSORS {
        let is_ptx = processor.starts_with("sm_");
        let function = |seed| programs::function(processor, seed);
        let text: String = (0..if is_ptx { 200 } else { 1000 }).map(function).collect();
        assemble(
            processor,
            &compile(&Options::new(if is_ptx { "nvptx64" } else { "amdgcn" }, processor), &text),
        );
    }
}

/// The sorted mnemonics of each function, without moves, waits and the passing of parameters.
fn work(assembly: &str) -> BTreeMap<&str, Vec<&str>> {
    const PLUMBING: [&str; 12] = [
        "mov.",
        "ld.param",
        "st.param",
        "cvt.u32.u16",
        "ret",
        "v_mov",
        "v_dual_mov",
        "s_mov",
        "s_wait",
        "s_delay",
        "s_nop",
        "s_setpc",
    ];
    let mut functions = BTreeMap::<_, Vec<_>>::new();
    let mut name = "";
    for line in assembly.lines().filter_map(|line| line.split([';', '/']).next()) {
        if line.starts_with(".visible") {
            name = line.trim_end().trim_end_matches(['(', ')']).rsplit(' ').next().unwrap();
        } else if let Some(label) =
            line.trim_end().strip_suffix(':').filter(|label| !label.starts_with('.'))
        {
            name = label;
        } else if line.starts_with('\t') && line.trim_start().starts_with(char::is_alphabetic) {
            let mnemonics = line.split("::").filter_map(|half| half.split_whitespace().next());
            let mnemonics =
                mnemonics.filter(|word| !PLUMBING.iter().any(|start| word.starts_with(start)));
            let mnemonics =
                mnemonics.map(|word| word.trim_end_matches("_e32").trim_end_matches("_e64"));
            functions.entry(name).or_default().extend(mnemonics);
        }
    }
    functions.values_mut().for_each(|mnemonics| mnemonics.sort_unstable());
    functions
}

#[test]
#[ignore = "needs llvm-22"]
fn only_known_functions_differ_from_llc() {
    let mut report = String::new();
    for run in cases::runs() {
        let theirs =
            output_of(Command::new("llc-22").args(&run.flags).arg(&run.path).args(["-o", "-"]));
        let ours = compile(&run.options(), &run.text);
        let (theirs, ours) = (work(&theirs), work(&ours));
        assert_eq!(theirs.len(), run.text.matches("\ndefine ").count());
        let different: Vec<_> =
            theirs.keys().filter(|name| theirs.get(*name) != ours.get(*name)).collect();
        report +=
            &format!("{}: {} of {}\n", run.label(), theirs.len() - different.len(), theirs.len());
        report.extend(different.iter().map(|name| format!("  {name}\n")));
    }
    expect_test::expect_file!["../data/differences-from-llc.txt"].assert_eq(&report);
}
