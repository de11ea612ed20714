//! Times a cold `cargo build` of each example, with Cargo's default profile, beside that of a crate
//! whose only build-dependency is `prost-build`.
//!
//! The examples depend on tdgen by path, so Cargo compiles it incrementally, which it never does for
//! a crate from git or a registry. Each example is therefore timed without that too.
//!
//!     cargo bench --bench first_build

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const ROUNDS: usize = 7;
const BASELINE: &str = "[package]\nname = \"baseline\"\nedition = \"2021\"\n[lib]\npath = \"lib.rs\"\n\
                        [workspace]\n[build-dependencies]\nprost-build = \"0.14\"\n";

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the workspace");
    let baseline = tempfile::tempdir().expect("a temporary folder");
    for (name, text) in [("Cargo.toml", BASELINE), ("build.rs", "fn main() {}"), ("lib.rs", "")] {
        std::fs::write(baseline.path().join(name), text).expect("room");
    }
    let (toy, selector) = (root.join("examples/toy"), root.join("examples/selector"));
    let builds = [
        Build { name: "`prost-build` 0.14", folder: baseline.path(), incremental: true },
        Build { name: "`examples/toy`", folder: &toy, incremental: true },
        Build { name: "`examples/selector`", folder: &selector, incremental: true },
        Build { name: "`examples/toy`, not incremental", folder: &toy, incremental: false },
        Build {
            name: "`examples/selector`, not incremental",
            folder: &selector,
            incremental: false,
        },
    ];
    for build in &builds {
        run(cargo(build.folder).arg("fetch"));
    }

    // They take turns, so that a change in the machine's load falls on all alike.
    let mut best = vec![f64::INFINITY; builds.len()];
    for _ in 0..ROUNDS {
        for (build, best) in builds.iter().zip(&mut best) {
            *best = best.min(build.seconds());
        }
    }
    println!("| crate | cold build | against `prost-build` |\n|---|---|---|");
    for (build, seconds) in builds.iter().zip(&best) {
        println!("| {} | {seconds:.1} s | {:.2}x |", build.name, seconds / best[0]);
    }
}

struct Build<'a> {
    name: &'a str,
    folder: &'a Path,
    incremental: bool,
}

impl Build<'_> {
    fn seconds(&self) -> f64 {
        let target = tempfile::tempdir().expect("a temporary folder");
        let mut cargo = cargo(self.folder);
        cargo.args(["build", "--offline", "--target-dir"]).arg(target.path());
        cargo.env("CARGO_INCREMENTAL", if self.incremental { "1" } else { "0" });
        let started = Instant::now();
        run(&mut cargo);
        started.elapsed().as_secs_f64()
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
