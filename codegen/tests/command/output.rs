//! `-o`, `-d` and standard output.

use std::fs::File;
use std::time::SystemTime;

use crate::{Project, command, run_in};

fn file_names(project: &Project) -> Vec<String> {
    let entries = std::fs::read_dir(project.path()).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_file_gets_what_standard_output_would() {
    let project = Project::with(&[("a.td", "def A;"), ("out", "old")]);
    assert_eq!(project.run("a.td -o out").output(), "");
    assert_eq!(project.read("out"), project.run("a.td").output());
    assert_eq!(file_names(&project), ["a.td", "out"]);
}

#[test]
fn a_failure_leaves_the_file_as_it_was() {
    let project =
        Project::with(&[("bad.td", "def A : Nothing;"), ("good.td", "def A;"), ("out", "old")]);
    project.run("bad.td -o out -d out.d").failure();
    project.run("good.td --gen-intrinsics -o out -d out.d").failure();
    project.run("good.td -o out -d nowhere/out.d").failure();
    assert_eq!(project.read("out"), "old");
    assert_eq!(file_names(&project), ["bad.td", "good.td", "out"]);
}

#[test]
fn an_unwritable_file_is_named() {
    let message = Project::with(&[("a.td", "def A;")]).run("a.td -o nowhere/out").failure();
    assert!(message.starts_with("error: cannot write `nowhere/out`: "), "{message}");
}

#[test]
fn write_if_changed_leaves_an_equal_file_alone() {
    let project = Project::with(&[("a.td", "def A;"), ("b.td", "def B;")]);
    let out = project.path().join("out");
    let is_rewritten = |args| {
        project.run("a.td -o out").output();
        File::options()
            .write(true)
            .open(&out)
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH)
            .unwrap();
        project.run(args).output();
        out.metadata().unwrap().modified().unwrap() != SystemTime::UNIX_EPOCH
    };
    assert!(!is_rewritten("a.td -o out --write-if-changed"));
    assert!(is_rewritten("a.td -o out"));
    assert!(!is_rewritten("a.td -o out -write-if-changed=true"));
    assert!(is_rewritten("a.td -o out -write-if-changed=false"));
    assert!(is_rewritten("b.td -o out --write-if-changed"));
    assert!(project.read("out").contains("def B"));
    assert_eq!(file_names(&project), ["a.td", "b.td", "out"]);
}

#[test]
#[cfg(unix)]
fn the_depfile_lists_each_included_file_once_and_escaped() {
    let main =
        r#"include "z.td" include "my $lib/é#.td" include "z.td" include "tdgen/ValueTypes.td""#;
    let project = Project::with(&[("main.td", main), ("z.td", ""), ("my $lib/é#.td", "")]);
    run_in(project.path(), &["main.td", "-o", "the out", "-d", "out.d"], "").output();
    assert_eq!(project.read("out.d"), "the\\ out: my\\ $$lib/é\\#.td z.td\n");
    assert_eq!(project.run("z.td -o -out -d -").output(), "-out:\n");
}

#[test]
#[cfg(unix)]
fn a_link_and_the_mode_of_its_file_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::with(&[("a.td", "def A;"), ("real", "old")]);
    let (real, link) = (project.path().join("real"), project.path().join("link"));
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real", &link).unwrap();
    project.run("a.td -o link").output();
    assert!(link.is_symlink() && project.read("real").contains("def A"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let message = Project::with(&[("a.td", "def A;")]).run("a.td -o /dev/full").failure();
    assert!(message.starts_with("error: cannot write `/dev/full`: "), "{message}");
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_halfway_leaves_the_old_file_whole() {
    let project = Project::with(&[("a.td", "foreach i = 0...20000 in def A # i;"), ("out", "old")]);
    // A cap on the size of files stands for a disk that fills up.
    let script = r#"trap "" XFSZ; ulimit -f 8; exec "$0" a.td -o out"#;
    assert!(project.shell(script).failure().starts_with("error: cannot write `out`: "));
    assert_eq!(project.read("out"), "old");
    assert_eq!(file_names(&project), ["a.td", "out"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let project = Project::with(&[("a.td", "foreach i = 0...20000 in def A # i;")]);
    let mut child = command(project.path()).arg("a.td").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &[][..]));
}

#[test]
#[cfg(unix)]
fn no_input_is_overwritten_under_any_name() {
    let files =
        [("a.td", r#"include "b.td""#), ("b.td", "def B;"), ("c.td", "def C;"), ("args", "a.td")];
    let project = Project::with(&files);
    project.shell("ln -s b.td soft && ln b.td hard && ln -s . here").output();
    for args in [
        "a.td -o a.td",
        "a.td -o ./b.td",
        "a.td -o soft",
        "soft -o b.td",
        "a.td -o hard",
        "a.td -o here/a.td",
        "a.td -o out -d b.td",
        "@args -o args",
        "-o c.td < c.td",
        "c.td -o /dev/stdout >> c.td",
        "--diff a.td c.td -o b.td",
        "--diff a.td c.td -o c.td",
    ] {
        let run = project.shell(&format!(r#""$0" {args}"#));
        assert!(run.status > Some(0) && run.stderr.contains("it is the input"), "{args}");
        files.iter().for_each(|(name, text)| assert_eq!(project.read(name), *text, "{args}"));
    }
    assert!(project.run("a.td -o out -d here/out").failure().contains("both name `out`"));
    assert!(!project.path().join("out").exists());
}

#[test]
#[cfg(unix)]
fn an_open_file_or_a_pipe_is_written_through() {
    let project = Project::with(&[("a.td", "def A;")]);
    let dump = project.run("a.td").output();
    for script in [
        r#"{ echo before; "$0" a.td -o /dev/stdout; echo after; } > log"#,
        r#"{ echo before; "$0" a.td -o /dev/stderr 2>&1 >/dev/null; echo after; } > log"#,
        r#"ln -s /dev/fd/1 link; { echo before; "$0" a.td -o link; echo after; } > log"#,
        r#"{ echo before; "$0" a.td -o /dev/stdout --write-if-changed; echo after; } | cat > log"#,
        r#"echo before > log; "$0" a.td -o /dev/fd/3 3>> log; echo after >> log"#,
        r#"mkfifo pipe; "$0" a.td -o pipe & { echo before; cat pipe; echo after; } > log"#,
    ] {
        project.shell(script).output();
        assert_eq!(project.read("log"), format!("before\n{dump}after\n"), "{script}");
    }
}
