//! The two commands, run as a user would.

mod guide;
mod llvm;
mod riscv_mc;

use std::io::Write;
use std::process::{Command, Stdio};

const RISCV_MC: &str = env!("CARGO_BIN_EXE_riscv-mc");

#[derive(Debug, PartialEq)]
struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

/// `args` are split at spaces.
fn run(program: &str, args: &str, input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(program);
    command.args(args.split_whitespace()).current_dir(env!("CARGO_MANIFEST_DIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
    // Both programs read all their input before they write, unless they stop at a flag.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// With single spaces between its words.
fn squeezed(line: &str) -> String {
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}
