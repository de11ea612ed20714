//! Times `tdgen` beside `llvm-tblgen`, as whole processes whose output is thrown away.
//!
//!     cargo bench --bench ratios -- LLVM_21_TREE [LLVM_19_TREE]

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use wait4::Wait4;

const TDGEN: &str = env!("CARGO_BIN_EXE_tdgen");
const EMITTERS: [&str; 4] =
    ["--gen-register-info", "--gen-instr-info", "--gen-asm-writer", "--gen-dag-isel"];
const MOST_RUNS: usize = 5;
/// A program is not run again once it has had this long.
const ENOUGH_SECONDS: f64 = 2.0;

#[derive(Clone, Copy)]
struct Cost {
    wall: f64,
    cpu: f64,
    megabytes: f64,
}

fn main() -> ExitCode {
    // Cargo adds `--bench`.
    let args = std::env::args().skip(1).filter(|arg| !arg.starts_with("--"));
    let trees: Vec<_> = args.map(PathBuf::from).collect();
    let Some(tree) = trees.first() else {
        eprintln!("usage: cargo bench --bench ratios -- LLVM_21_TREE [LLVM_19_TREE]");
        return ExitCode::FAILURE;
    };
    println!(
        "| work | tdgen: wall, CPU, memory | llvm-tblgen | faster | in CPU time | less memory |"
    );
    println!("|---|---|---|---|---|---|");
    let compare = |action: &str, back_end: &str| {
        let [ours, theirs] =
            [TDGEN, "llvm-tblgen-22"].map(|it| best(it, &[action], tree, back_end));
        show(&format!("{back_end}, `{action}`"), ours, theirs)
    };
    let ratios: Vec<_> =
        back_ends(tree).iter().map(|name| compare("--null-backend", name)).collect();
    let mean =
        |at: usize| (ratios.iter().map(|it| it[at].ln()).sum::<f64>() / ratios.len() as f64).exp();
    let [wall, cpu, memory] = [0, 1, 2].map(mean);
    println!("| geometric mean of {} | | | {wall:.1}x | {cpu:.1}x | {memory:.1}x |", ratios.len());

    compare("--print-records", "X86");
    compare("--print-records", "RISCV");
    compare("--dump-json", "X86");
    // The reference needs more memory for this than most machines have.
    println!(
        "| AMDGPU, `--dump-json` | {} | | | | |",
        best(TDGEN, &["--dump-json"], tree, "AMDGPU")
    );

    for tree in &trees[1..] {
        for back_end in ["NVPTX", "X86", "RISCV", "AMDGPU"] {
            let runs = EMITTERS.map(|emitter| best("llvm-tblgen-19", &[emitter], tree, back_end));
            let theirs = Cost {
                wall: runs.iter().map(|run| run.wall).sum(),
                cpu: runs.iter().map(|run| run.cpu).sum(),
                megabytes: runs.iter().map(|run| run.megabytes).fold(0.0, f64::max),
            };
            let work = format!("{back_end}, four emitters (selector: {:.1} s)", runs[3].wall);
            show(&work, best(TDGEN, &EMITTERS, tree, back_end), theirs);
        }
    }
    ExitCode::SUCCESS
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.2} s, {:.2} s, {:.0} MB", self.wall, self.cpu, self.megabytes)
    }
}

fn show(work: &str, ours: Cost, theirs: Cost) -> [f64; 3] {
    let ratios @ [wall, cpu, memory] =
        [theirs.wall / ours.wall, theirs.cpu / ours.cpu, theirs.megabytes / ours.megabytes];
    println!("| {work} | {ours} | {theirs} | {wall:.1}x | {cpu:.1}x | {memory:.1}x |");
    ratios
}

fn root_file(tree: &Path, back_end: &str) -> PathBuf {
    let stem = if back_end == "PowerPC" { "PPC" } else { back_end };
    tree.join(format!("llvm/lib/Target/{back_end}/{stem}.td"))
}

fn back_ends(tree: &Path) -> Vec<String> {
    let folders = std::fs::read_dir(tree.join("llvm/lib/Target")).expect("an LLVM source tree");
    let names = folders.filter_map(|folder| folder.ok()?.file_name().into_string().ok());
    let mut names: Vec<_> = names.filter(|name| root_file(tree, name).exists()).collect();
    names.sort();
    names
}

/// The least of each figure over a few runs.
fn best(program: &str, actions: &[&str], tree: &Path, back_end: &str) -> Cost {
    let (targets, mut command) = (tree.join("llvm/lib/Target"), Command::new(program));
    for folder in [tree.join("llvm/include"), targets.join(back_end), targets] {
        command.arg("-I").arg(folder);
    }
    command
        .args(actions)
        .arg(root_file(tree, back_end))
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let (started, mut best) = (Instant::now(), run(&mut command));
    for _ in (1..MOST_RUNS).take_while(|_| started.elapsed().as_secs_f64() < ENOUGH_SECONDS) {
        let next = run(&mut command);
        best = Cost {
            wall: best.wall.min(next.wall),
            cpu: best.cpu.min(next.cpu),
            megabytes: best.megabytes.min(next.megabytes),
        };
    }
    best
}

fn run(command: &mut Command) -> Cost {
    let started = Instant::now();
    let ended = command.spawn().and_then(|mut child| child.wait4());
    let ended = ended.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(ended.status.success(), "{command:?} failed");
    Cost {
        wall: started.elapsed().as_secs_f64(),
        cpu: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        megabytes: ended.rusage.maxrss as f64 / f64::from(1 << 20),
    }
}
