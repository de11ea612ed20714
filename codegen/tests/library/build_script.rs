//! What `Build` refuses, and how the README shows it.

use tdgen::Build;

fn build(folder: &tempfile::TempDir, text: &str) -> Build {
    let input = folder.path().join("a.td");
    std::fs::write(&input, text).unwrap();
    Build::new(input).out_dir(folder.path().join("out")).cargo_directives(false)
}

#[test]
fn a_denied_warning_fails_the_build() {
    let folder = tempfile::tempdir().unwrap();
    let build = build(&folder, "class C<int unused>;").records("C");
    let error = build.clone().deny_warnings(true).generate("c.rs").unwrap_err();
    assert!(error.to_string().starts_with("error: unused template argument `unused`"), "{error}");
    assert!(!folder.path().join("out/c.rs").exists());
    build.generate("c.rs").unwrap();
}

#[test]
fn lints_count_as_warnings_if_they_are_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let build = build(&folder, include_str!("../errors/denied-lint.td")).register_info();
    build.clone().lint(true).generate("a.rs").unwrap();
    build.clone().deny_warnings(true).generate("a.rs").unwrap();
    let error = build.lint(true).deny_warnings(true).generate("a.rs").unwrap_err();
    assert!(error.to_string().starts_with("error: this pattern can never be chosen"), "{error}");
}

#[test]
fn nothing_is_written_outside_the_output_folder() {
    let folder = tempfile::tempdir().unwrap();
    let (build, outside) = (build(&folder, ""), folder.path().join("x.rs"));
    for name in ["../x.rs", "a/../../x.rs", outside.to_str().unwrap(), "", "."] {
        let message = format!("`{name}` is not a file inside the output folder");
        assert_eq!(build.write(name, "").unwrap_err().diagnostics()[0].message(), message);
    }
    assert!(!outside.exists());
    build.write("./a/x.rs", "").unwrap();
    assert!(folder.path().join("out/a/x.rs").exists());
}

#[test]
fn the_readme_shows_the_build_script_that_the_example_runs() {
    assert!(
        include_str!("../../../README.md").contains(include_str!("../../../examples/toy/build.rs"))
    );
}

#[test]
fn a_file_with_no_machine_passes_the_lint() {
    let folder = tempfile::tempdir().unwrap();
    build(&folder, "class C;").records("C").lint(true).generate("c.rs").unwrap();
}

#[test]
fn the_input_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let build = build(&folder, "class C;").records("C").out_dir(folder.path());
    assert!(build.generate("a.td").unwrap_err().to_string().contains("it is the input"));
    assert_eq!(std::fs::read_to_string(folder.path().join("a.td")).unwrap(), "class C;");
}

#[test]
#[cfg(unix)]
fn cargo_reruns_the_script_only_when_a_new_file_would_hide_an_include() {
    use std::process::Command;
    use std::{env, fs};

    // The package's build script runs this same test, which spares it compiling tdgen.
    if env::var_os("IS_BUILD_SCRIPT").is_some() {
        let build = Build::new("defs/main.td").include_dir("first").include_dir("second");
        fs::write("runs", fs::read_to_string("runs").unwrap() + "x").unwrap();
        return build.records("C").generate("c.rs").unwrap();
    }
    let script = format!(
        r#"fn main() {{
            let mut test = std::process::Command::new({:?});
            test.args(["--quiet", "cargo_reruns"]).env("IS_BUILD_SCRIPT", "1");
            assert!(test.status().unwrap().success());
        }}"#,
        env::current_exe().unwrap()
    );
    let package = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = package.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    write("Cargo.toml", "[package]\nname = \"user\"\nedition = \"2024\"\n[workspace]");
    write("build.rs", &script);
    write("src/lib.rs", "");
    write("defs/main.td", r#"include "x.td" include "tdgen/PatternOperator.td""#);
    write("defs/x.td", "class C;");
    write("old.td", "class C;");
    let reruns = || {
        write("runs", "");
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["check", "--offline", "--target-dir", "target"]).current_dir(package.path());
        let output = cargo.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        fs::read_to_string(package.path().join("runs")).unwrap() == "x"
    };
    assert!(reruns());
    write("defs/unrelated.td", "");
    assert!(!reruns());

    write("second/x.td", "class C;");
    assert!(reruns() && !reruns());
    write("defs/tdgen/PatternOperator.td", "");
    assert!(reruns() && !reruns());
    // In the package's own folder, and with a time from before the last run.
    fs::rename(package.path().join("old.td"), package.path().join("x.td")).unwrap();
    assert!(reruns() && !reruns());
}
