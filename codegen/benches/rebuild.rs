//! Times `cargo build` after an edit to LLVM's RISC-V, in a crate that includes its registers,
//! instructions, printer and selector. The edit adds an instruction and a pattern.
//!
//!     cargo bench --bench rebuild -- LLVM_21_TREE [OPT_LEVEL [PACKAGE]]
//!
//! `OPT_LEVEL` is that of the build script, and is 0 as in Cargo's default profile. `PACKAGE` is the
//! folder `codegen` of another checkout, to compare with.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

const EDITS: usize = 3;

/// Writes its own time, so that the rest is known to be rustc's and Cargo's.
const SCRIPT: &str = r#"
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let started = std::time::Instant::now();
    tdgen::Build::new("root.td")
        .include_dir(std::path::Path::new(LLVM).join("include"))
        .include_dir(std::path::Path::new(LLVM).join("lib/Target/RISCV"))
        .register_info().instr_info().asm_writer().dag_isel()
        .allow_unwritten_hooks(true)
        .generate("riscv.rs")?;
    Ok(std::fs::write("seconds", started.elapsed().as_secs_f64().to_string())?)
}
"#;

const EDIT: &str = r#"
def ADDEDNUMBER : ALU_rr<0b1111111, 0b000, "addedNUMBER">;
def : Pat<(XLenVT (xor (add GPR:$a, NUMBER), GPR:$b)), (ADDEDNUMBER GPR:$a, GPR:$b)>;
"#;

fn main() -> ExitCode {
    // Cargo adds `--bench`.
    let mut args = std::env::args().skip(1).filter(|arg| !arg.starts_with("--"));
    let Some(tree) = args.next().map(PathBuf::from) else {
        eprintln!("usage: cargo bench --bench rebuild -- LLVM_21_TREE [OPT_LEVEL [PACKAGE]]");
        return ExitCode::FAILURE;
    };
    let opt_level = args.next().unwrap_or_else(|| "0".to_owned());
    let package = PathBuf::from(args.next().as_deref().unwrap_or(env!("CARGO_MANIFEST_DIR")));
    let package = package.canonicalize().expect("the package tdgen");
    let llvm = tree.canonicalize().expect("an LLVM source tree").join("llvm");

    let folder = tempfile::tempdir().expect("a temporary folder");
    let folder = folder.path();
    let write = |name, text: &str| std::fs::write(folder.join(name), text).expect("room");
    std::fs::copy(package.join("../Cargo.lock"), folder.join("Cargo.lock")).expect("a lock file");
    write("Cargo.toml", &manifest(&package, &opt_level));
    write("build.rs", &format!("const LLVM: &str = {llvm:?};{SCRIPT}"));
    write("lib.rs", r#"include!(concat!(env!("OUT_DIR"), "/riscv.rs"));"#);

    println!("| build | script | the rest | sum |\n|---|---|---|---|");
    let mut description = "include \"RISCV.td\"\n".to_owned();
    for edit in 0..=EDITS {
        write("root.td", &description);
        let sum = seconds_to_build(folder);
        let script = std::fs::read_to_string(folder.join("seconds")).expect("the script has run");
        let script: f64 = script.parse().expect("a number");
        let name = if edit == 0 { "cold".to_owned() } else { format!("edit {edit}") };
        println!("| {name} | {script:.1} s | {:.1} s | {sum:.1} s |", sum - script);
        description += &EDIT.replace("NUMBER", &(edit + 1).to_string());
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
