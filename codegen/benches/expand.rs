//! Times `tdgen` beside `llvm-tblgen-22` on back ends of an LLVM source tree, as whole processes.
//!
//!     cargo bench --bench expand -- LLVM_TREE [BACK_END...]

use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

const REFERENCE: &str = "llvm-tblgen-22";
const ACTIONS: [&str; 2] = ["--null-backend", "--print-records"];
const DEFAULT_BACK_ENDS: [&str; 4] = ["AMDGPU", "X86", "RISCV", "NVPTX"];
const RUNS: usize = 3;

fn main() -> ExitCode {
    // Cargo adds `--bench`.
    let args: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    let Some((tree, back_ends)) = args.split_first() else {
        eprintln!("usage: cargo bench --bench expand -- LLVM_TREE [BACK_END...]");
        return ExitCode::FAILURE;
    };
    let mut back_ends: Vec<_> = back_ends.iter().map(String::as_str).collect();
    if back_ends.is_empty() {
        back_ends.extend(DEFAULT_BACK_ENDS);
    }

    println!("| back end | action | tdgen | {REFERENCE} | faster |\n|---|---|---|---|---|");
    for action in ACTIONS {
        for back_end in &back_ends {
            let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
            // In turn, so that a busy moment slows both.
            for _ in 0..RUNS {
                ours = ours.min(seconds(
                    env!("CARGO_BIN_EXE_tdgen"),
                    action,
                    Path::new(tree),
                    back_end,
                ));
                theirs = theirs.min(seconds(REFERENCE, action, Path::new(tree), back_end));
            }
            println!(
                "| {back_end} | `{action}` | {ours:.2} s | {theirs:.2} s | {:.1}x |",
                theirs / ours
            );
        }
    }
    ExitCode::SUCCESS
}

fn seconds(program: &str, action: &str, tree: &Path, back_end: &str) -> f64 {
    let (targets, file) =
        (tree.join("llvm/lib/Target"), if back_end == "PowerPC" { "PPC" } else { back_end });
    let mut command = Command::new(program);
    for folder in [tree.join("llvm/include"), targets.join(back_end), targets.clone()] {
        command.arg("-I").arg(folder);
    }
    command
        .args([action, "--no-warn-on-unused-template-args"])
        .arg(targets.join(format!("{back_end}/{file}.td")));
    let started = Instant::now();
    let status = command.stdout(Stdio::null()).status();
    assert!(status.is_ok_and(|status| status.success()), "{command:?} failed");
    started.elapsed().as_secs_f64()
}
