//! Times `cargo build` of a crate that only generates, with each `build-override`.
//!
//!     cargo bench --bench build_script -- LLVM_19_TREE

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

const OPT_LEVELS: [&str; 3] = ["0", "1", "3"];

fn main() -> ExitCode {
    // Cargo adds `--bench`.
    let Some(tree) = std::env::args().skip(1).find(|arg| !arg.starts_with("--")).map(PathBuf::from)
    else {
        eprintln!("usage: cargo bench --bench build_script -- LLVM_19_TREE");
        return ExitCode::FAILURE;
    };
    let codegen = Path::new(env!("CARGO_MANIFEST_DIR"));
    let root = codegen.parent().expect("the workspace");
    let read =
        |path: &str| std::fs::read_to_string(root.join(path)).expect("a file of the workspace");
    let llvm = tree.canonicalize().expect("an LLVM source tree").join("llvm");
    let nvptx = format!(
        "fn main() -> Result<(), tdgen::Error> {{ tdgen::Build::new({:?}).include_dir({:?})
            .dag_isel().asm_writer().generate(\"nvptx.rs\") }}",
        llvm.join("lib/Target/NVPTX/NVPTX.td"),
        llvm.join("include")
    );
    let scripts = [
        ("`examples/toy`", root.join("examples/toy"), read("examples/toy/build.rs")),
        ("`defs/`", root.to_owned(), read("build.rs")),
        ("LLVM's NVPTX", root.to_owned(), nvptx),
    ];

    println!("| input | `opt-level` | cold | after an edit |\n|---|---|---|---|");
    for (name, home, script) in scripts {
        for level in OPT_LEVELS {
            let folder = tempfile::tempdir().expect("a temporary folder");
            let write =
                |name, text: &str| std::fs::write(folder.path().join(name), text).expect("room");
            write("Cargo.lock", &read("Cargo.lock"));
            write("Cargo.toml", &manifest(codegen, level));
            write("lib.rs", "");
            // Touching this reruns the script, as an edit to a description does.
            write("edited", "");
            let start = format!(
                "println!(\"cargo::rerun-if-changed=edited\"); std::env::set_current_dir({home:?})?;"
            );
            write("build.rs", &script.replacen("Error> {", &format!("Error> {{ {start}"), 1));
            let cold = seconds_to_build(folder.path());
            write("edited", "again");
            let warm = seconds_to_build(folder.path());
            println!("| {name} | {level} | {cold:.1} s | {warm:.2} s |");
        }
    }
    ExitCode::SUCCESS
}

fn manifest(codegen: &Path, opt_level: &str) -> String {
    format!(
        "[package]\nname = \"user\"\nedition = \"2021\"\n[lib]\npath = \"lib.rs\"\n[workspace]\n\
         [build-dependencies]\ntdgen = {{ path = {codegen:?}, default-features = false }}\n\
         [profile.dev.build-override]\nopt-level = {opt_level}\n"
    )
}

fn seconds_to_build(folder: &Path) -> f64 {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--offline", "--target-dir=target"]).current_dir(folder);
    let started = Instant::now();
    let status = cargo.stderr(Stdio::null()).status();
    assert!(status.is_ok_and(|status| status.success()), "{cargo:?} failed");
    started.elapsed().as_secs_f64()
}
