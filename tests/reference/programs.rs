//! Runs other programs: the reference, and rustc on generated code.

use std::path::Path;
use std::process::Command;

/// Runs `command`, which must exist and succeed, and gives its standard output.
#[track_caller]
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(
        output.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// Compiles `tables` as a `no_std` crate, then runs `statements` against it and gives what they print.
/// Any warning fails.
pub fn run_against(tables: &str, statements: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let write = |name: &str, text: &str| std::fs::write(folder.join(name), text).unwrap();
    write("generated.rs", tables);
    write("tables.rs", "#![no_std] #![crate_type = \"lib\"] include!(\"generated.rs\");");
    write("check.rs", &format!("use tables::*; fn main() {{ {statements} }}"));
    rustc(folder, &["tables.rs"]);
    rustc(folder, &["check.rs", "--extern", "tables=libtables.rlib"]);
    output_of(&mut Command::new(folder.join("check")))
}

/// Has rustc check `code` as a `no_std` crate. Any warning fails.
pub fn check_library(code: &str) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("generated.rs"), format!("#![no_std]\n{code}")).unwrap();
    rustc(folder.path(), &["--crate-type=lib", "--emit=metadata", "generated.rs"]);
}

fn rustc(folder: &Path, args: &[&str]) {
    output_of(
        Command::new("rustc").current_dir(folder).args(["--edition=2021", "-Dwarnings"]).args(args),
    );
}
