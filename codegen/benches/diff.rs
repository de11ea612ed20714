//! Times `tdgen --diff` between two LLVM source trees, beside one expansion of the newer.
//!
//!     cargo bench --bench diff -- OLD_TREE NEW_TREE [BACK_END...]

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

const DEFAULT_BACK_ENDS: [&str; 2] = ["NVPTX", "AMDGPU"];
const FORMATS: [&str; 3] = ["text", "markdown", "json"];
const RUNS: usize = 31;

fn main() -> ExitCode {
    // Cargo adds `--bench`.
    let args: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    let [old, new, back_ends @ ..] = args.as_slice() else {
        eprintln!("usage: cargo bench --bench diff -- OLD_TREE NEW_TREE [BACK_END...]");
        return ExitCode::FAILURE;
    };
    let chosen = back_ends.iter().map(String::as_str);
    let defaults = DEFAULT_BACK_ENDS.into_iter().filter(|_| back_ends.is_empty());

    println!(
        "| back end | run | median | in expansions | best | in expansions |\n|---|---|---|---|---|---|"
    );
    for back_end in chosen.chain(defaults) {
        let mut runs = Vec::new();
        for action in ["--null-backend", "--dump"] {
            runs.push((action.to_owned(), tdgen(back_end, &[("-I", new)], &[action]), 0));
        }
        for format in FORMATS {
            let sides = [("--old-include", old), ("--new-include", new)];
            let command = tdgen(back_end, &sides, &["--diff", "--format", format]);
            runs.push((format!("--diff --format {format}"), command, 1));
        }
        let mut times = vec![Vec::new(); runs.len()];
        // In turn, so that a busy moment slows all.
        for _ in 0..RUNS {
            for ((_, command, expected), times) in runs.iter_mut().zip(&mut times) {
                let started = Instant::now();
                let status = command.status().ok().and_then(|status| status.code());
                times.push(started.elapsed().as_secs_f64());
                assert_eq!(status, Some(*expected), "{command:?}");
            }
        }
        times.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
        for ((name, ..), own) in runs.iter().zip(&times) {
            let [median, best] = [RUNS / 2, 0]
                .map(|rank| format!("{:.2} s | {:.1}", own[rank], own[rank] / times[0][rank]));
            println!("| {back_end} | `{name}` | {median} | {best} |");
        }
    }
    ExitCode::SUCCESS
}

/// Each of `trees` comes with the flag for its include folders.
fn tdgen(back_end: &str, trees: &[(&str, &String)], flags: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tdgen"));
    command.args(flags).arg("--no-warn-on-unused-template-args").stdout(Stdio::null());
    for &(flag, tree) in trees {
        let (llvm, targets) = (Path::new(tree).join("llvm"), PathBuf::from("lib/Target"));
        for folder in ["include".into(), targets.join(back_end), targets.clone()] {
            command.arg(flag).arg(llvm.join(folder));
        }
        let file = if back_end == "PowerPC" { "PPC" } else { back_end };
        command.arg(llvm.join(targets).join(format!("{back_end}/{file}.td")));
    }
    command
}
