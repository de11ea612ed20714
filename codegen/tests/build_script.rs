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
    let build = build(&folder, include_str!("errors/denied-lint.td")).register_info();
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
    assert!(include_str!("../../README.md").contains(include_str!("../../examples/toy/build.rs")));
}
