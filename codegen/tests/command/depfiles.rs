//! A depfile is read rightly by both make and Ninja, or is refused.

use std::fs::File;
use std::process::Command;
use std::time::{Duration, SystemTime};

use crate::{Project, Run, run_in};

/// Makes `output` from a file that includes `included`, with the rule in `out.d`.
fn write_rule(included: &str, output: &str) -> (Project, Run) {
    let quoted = included.replace('\\', r"\\").replace('"', r#"\""#);
    let project = Project::with(&[("main.td", &format!("include \"{quoted}\"")), (included, "")]);
    let run = run_in(project.path(), &["main.td", "-o", output, "-d", "out.d"], "");
    (project, run)
}

#[test]
fn a_colon_is_escaped() {
    let (project, run) = write_rule("a:b.td", "c:d");
    run.output();
    assert_eq!(project.read("out.d"), "c\\:d: a\\:b.td\n");
}

#[test]
fn a_path_that_no_rule_can_name_is_refused_before_anything_is_written() {
    for name in ["a=b", "a;b", "a|b", "a*b", "a[1]", "lib(a)", "~a", r"a\b", "a\tb"] {
        for (included, output) in [(name, "out"), ("in.td", name)] {
            let (project, run) = write_rule(included, output);
            assert!(run.failure().contains("make or Ninja would misread"), "{name}");
            assert!(
                !project.path().join(output).exists() && !project.path().join("out.d").exists()
            );
        }
    }
}

#[test]
#[ignore = "needs make and ninja"]
fn make_and_ninja_rebuild_exactly_when_the_include_changes() {
    let mut accepted = 0;
    for character in (' '..='~').filter(|it| !it.is_alphanumeric() && *it != '/').chain(['é']) {
        for name in [format!("{character}ab"), format!("a{character}b"), format!("ab{character}")] {
            for (included, output) in [(name.as_str(), "out"), ("in.td", name.as_str())] {
                let (project, run) = write_rule(included, output);
                if run.status == Some(0) {
                    check_with_both_tools(&project, included, output);
                    accepted += 1;
                } else {
                    assert!(run.failure().contains("would misread"), "{name}");
                }
            }
        }
    }
    assert!(accepted > 100, "only {accepted} rules were written");
}

fn check_with_both_tools(project: &Project, included: &str, output: &str) {
    let run_tool = |program: &str, args: &[&str]| {
        let mut command = Command::new(program);
        Run::from(command.args(args).current_dir(project.path()).output().expect(program))
    };
    let set_age = |name: &str, seconds| {
        let file = File::options().write(true).open(project.path().join(name)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(seconds)).unwrap();
    };
    // A recipe goes on the rule itself, so that make is told each name only by the depfile.
    project.write("Makefile", &(project.read("out.d") + "\t@echo rebuilt\n"));
    let target = output.replace('$', "$$").replace(' ', "$ ").replace(':', "$:");
    let rule = "rule td\n  command = true\n  depfile = out.d\n  generator = 1\n";
    project.write("build.ninja", &format!("{rule}build {target}: td\n"));

    set_age(output, 100);
    for (age, is_stale) in [(200, false), (50, true)] {
        set_age(included, age);
        let make = run_tool("make", &["-r", "--", output]).output();
        assert_eq!(make.contains("rebuilt"), is_stale, "make, {included:?} to {output:?}");
        let ninja = run_tool("ninja", &["-n"]).output();
        assert_eq!(!ninja.contains("no work"), is_stale, "ninja, {included:?} to {output:?}");
    }
}
