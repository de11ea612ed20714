//! `--fmt`. The rules themselves are tested with `tdgen-format`.

use std::path::Path;

use crate::diff_git::{commit, git};
use crate::{Project, run_in};

const UNTIDY: &str = "def A{\nint B=1;\n}\n";
const TIDY: &str = "def A {\n  int B = 1;\n}\n";

#[test]
fn standard_input_goes_to_standard_output() {
    assert_eq!(run_in(Path::new("."), &["--fmt"], UNTIDY).output(), TIDY);
    assert_eq!(run_in(Path::new("."), &["--fmt", "--check", "-"], TIDY).output(), "");
    assert!(run_in(Path::new("."), &["--fmt"], "def A").failure().contains("<stdin>:1:6"));
}

#[test]
fn files_and_folders_are_formatted_in_place() {
    let names = ["a.td", "b.inc", "c.td", "d/e/f.td", "d/g.txt", "d/.hidden/h.td", "i.td"];
    let project = Project::with(&names.map(|name| (name, UNTIDY)));
    assert_eq!(project.run("--fmt a.td b.inc c.td d").output(), "");
    assert_eq!(
        names.map(|name| project.read(name) == TIDY),
        [true, true, true, true, false, false, false]
    );
}

#[test]
fn a_file_that_fails_is_left_and_stops_no_other() {
    let project = Project::with(&[("a.td", "def A{ int B=; }"), ("c.td", UNTIDY)]);
    std::fs::write(project.path().join("b.td"), b"def A{}\n// caf\xE9\n").unwrap();
    let errors = project.run("--fmt . missing.td").failure();
    for part in ["a.td:1:14", "b.td:2: the text is not UTF-8", "cannot read `missing.td`"] {
        assert!(errors.contains(part), "{errors}");
    }
    assert_eq!([project.read("a.td"), project.read("c.td")], ["def A{ int B=; }", TIDY]);
}

#[test]
fn check_prints_a_patch_that_git_applies() {
    let far = "def X;\n".repeat(9);
    for old in [format!("{UNTIDY}{far}def C ;"), format!("def D ;\r\n{far}  "), " ".to_owned()] {
        let project = Project::with(&[("repo/a.td", &old)]);
        let patch =
            run_in(&project.path().join("repo"), &["--fmt", "--check", "."], "").differences();
        assert_eq!(project.read("repo/a.td"), old);
        project.write("patch", &patch);
        git(&project, "apply -p0 ../patch");
        assert_eq!(project.read("repo/a.td"), run_in(Path::new("."), &["--fmt"], &old).output());
    }
}

#[test]
fn since_formats_only_the_lines_that_changed() {
    let project = Project::with(&[("repo/a.td", UNTIDY), ("repo/broken.td", "def")]);
    git(&project, "init -b main");
    commit(&project);
    project.write("repo/a.td", "def A{\nint B=1;\nint C=2;\n}\n");
    project.write("repo/new.td", UNTIDY);
    assert_eq!(
        run_in(&project.path().join("repo"), &["--fmt", "--since", "HEAD"], "").output(),
        ""
    );
    assert_eq!(
        [project.read("repo/a.td"), project.read("repo/new.td")],
        ["def A{\nint B=1;\nint C = 2;\n}\n", TIDY]
    );
    assert!(project.run("--fmt --since nowhere repo").failure().contains("nowhere"));
}

#[test]
fn our_own_files_are_formatted() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let run = run_in(&top, &["--fmt", "--check", "defs", "codegen/prelude", "examples"], "");
    assert_eq!(run.status, Some(0), "run `tdgen --fmt` on these:\n{}{}", run.stdout, run.stderr);
}

#[test]
fn the_example_in_the_manual_is_right() {
    let blocks: Vec<_> = include_str!("../../../docs/format.md").split("```tablegen\n").collect();
    let [before, after] = [1, 2].map(|index| blocks[index].split("```").next().unwrap());
    assert_eq!(run_in(Path::new("."), &["--fmt"], before).output(), after);
}
