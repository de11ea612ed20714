//! Times a cold `cargo build` of each example, with Cargo's default profile, beside that of a crate
//! whose only build-dependency is `prost-build`.
//!
//!     cargo bench --bench first_build

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const ROUNDS: usize = 3;
const BASELINE: &str = "[package]\nname = \"baseline\"\nedition = \"2021\"\n[lib]\npath = \"lib.rs\"\n\
                        [workspace]\n[build-dependencies]\nprost-build = \"0.14\"\n";

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the workspace");
    let baseline = tempfile::tempdir().expect("a temporary folder");
    for (name, text) in [("Cargo.toml", BASELINE), ("build.rs", "fn main() {}"), ("lib.rs", "")] {
        std::fs::write(baseline.path().join(name), text).expect("room");
    }
    let crates = [
        ("`prost-build` 0.14", baseline.path().to_owned()),
        ("`examples/toy`", root.join("examples/toy")),
        ("`examples/selector`", root.join("examples/selector")),
    ];
    for (_, folder) in &crates {
        run(cargo(folder).arg("fetch"));
    }

    // They take turns, so that a change in the machine's load falls on all alike.
    let mut best = [f64::INFINITY; 3];
    for _ in 0..ROUNDS {
        for ((_, folder), best) in crates.iter().zip(&mut best) {
            let target = tempfile::tempdir().expect("a temporary folder");
            let started = Instant::now();
            run(cargo(folder).args(["build", "--offline", "--target-dir"]).arg(target.path()));
            *best = best.min(started.elapsed().as_secs_f64());
        }
    }
    println!("| crate | cold build | against `prost-build` |\n|---|---|---|");
    for ((name, _), seconds) in crates.iter().zip(best) {
        println!("| {name} | {seconds:.1} s | {:.2}x |", seconds / best[0]);
    }
}

fn cargo(folder: &Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(folder).stderr(Stdio::null());
    cargo
}

fn run(command: &mut Command) {
    assert!(command.status().is_ok_and(|status| status.success()), "{command:?} failed");
}
