//! With little address space or no threads, a run gives the same output or a located error.

use crate::{Project, Run, command};

/// Enough defs for several blocks, and a recursion that no ordinary stack holds. A diff as JSON must
/// also list the anonymous def that their fields refer to.
const DEEP_AND_LONG: &str = "
    class F<int n> { int V = !if(n, F<!sub(n, 1)>.V, 0); }
    def Deep : F<900>;
    class Note;
    foreach n = 0...599 in def D # n { int N = n; Note Remark = Note<>; }";

fn run_within(project: &Project, megabytes: usize, args: &str) -> Run {
    project.shell(&format!(r#"ulimit -v {}; exec "$0" {args}"#, megabytes << 10))
}

fn assert_located_errors_within(megabytes: usize) {
    let fields: String = (0..3_000).map(|n| format!("int F{n};")).collect();
    for text in [
        "class R<int n> { int V = R<!add(n, 1)>.V; } def A : R<0>;",
        r#"defvar s = !foldl("x", !range(22), s, n, s # s); defvar l = !foreach(n, !range(999), s # n);"#,
        r#"defvar s = !foldl("x", !range(99), s, n, s # s);"#,
        "defvar l = !foreach(n, !range(9999), !listsplat(n, 4000000));",
        &format!("class C {{ {fields} }} foreach n = 0...999999 in def X # n : C;"),
        r#"include "/dev/zero""#,
    ] {
        let project = Project::with(&[("a.td", text)]);
        let message = run_within(&project, megabytes, "a.td --error-format short").failure();
        assert!(message.starts_with("a.td:1:"), "{message}");
    }
}

#[test]
fn a_runaway_input_gets_a_located_error() {
    assert_located_errors_within(150);
}

#[test]
#[ignore = "fills gigabytes of memory"]
fn a_runaway_input_gets_a_located_error_within_gigabytes() {
    assert_located_errors_within(1 << 10);
    assert_located_errors_within(2 << 10);
}

#[test]
fn a_limit_that_was_lowered_for_lack_of_memory_says_so() {
    let project = Project::with(&[("a.td", "class R<int n> { R V = R<!add(n, 1)>; } def : R<0>;")]);
    let message = run_within(&project, 150, "a.td").failure();
    assert!(message.contains("for lack of memory, `nesting` was held to"), "{message}");
}

#[test]
fn the_work_is_done_without_threads() {
    let project = Project::with(&[("a.td", DEEP_AND_LONG), ("b.td", "def Deep;")]);
    let machine = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/compiled/td/machine.td");
    let generate = format!("{machine} --gen-dag-isel");
    for args in ["a.td", "a.td --dump-json", "--diff b.td a.td --format json", &generate] {
        let args = format!("{args} --threads 4");
        let usual = project.run(&args);
        assert!(usual.stdout.len() > 10_000, "{args}: {}", usual.stderr);

        let short_of_memory = run_within(&project, 300, &args);
        // No thread can start with a stack of this size, which is the default for those that ask for none.
        let mut refused = command(project.path());
        refused.args(args.split(' ')).env("RUST_MIN_STACK", (1_u64 << 60).to_string());
        for run in [short_of_memory, Run::from(refused.output().unwrap())] {
            assert!(
                run.status == usual.status && run.stdout == usual.stdout,
                "{args}: {}",
                run.stderr
            );
        }
    }
}
