//! The forms of diagnostics, `--deny-warnings`, `--limit`, help and completions.

use expect_test::expect;

use crate::Project;

const FAULTY: &str = r#"class Lamp<int unused> { int Watts; }
multiclass Lamps { def _a : Lamp<1> { assert !ne(NAME, "Desk"), "two\nlines"; } }
defm Desk : Lamps;
def Floor : Lamp<2> { let Wats = 6; }
"#;

fn run(flags: &str) -> crate::Run {
    Project::with(&[("a.td", FAULTY)]).run(flags)
}

#[test]
fn the_short_form_is_one_line_each() {
    expect![[r#"
        a.td:1:16: warning: unused template argument `unused`
        a.td:2:46: error: assertion failed: two\nlines
        a.td:4:27: error: this record has no field `Wats`; help: did you mean `Watts`?
    "#]]
    .assert_eq(&run("a.td --error-format short").failure());
    let message = run("absent.td -error-format=short").failure();
    assert!(message.starts_with("error: cannot read") && message.lines().count() == 1, "{message}");
}

#[test]
fn the_json_form_is_one_object_each() {
    let objects: Vec<serde_json::Value> =
        run("a.td --error-format json").failure().lines().map(|it| it.parse().unwrap()).collect();
    let rendered = objects.iter().map(|it| format!("{}\n\n", it["rendered"].as_str().unwrap()));
    assert_eq!(rendered.collect::<String>(), run("a.td").failure());
    let mut last = objects[2].clone();
    last["rendered"] = "...".into();
    expect![[r#"
        {
          "location": {
            "column": 27,
            "end_column": 31,
            "file": "a.td",
            "line": 4
          },
          "message": "this record has no field `Wats`",
          "notes": [
            {
              "location": null,
              "message": "did you mean `Watts`?",
              "notes": [],
              "severity": "help"
            }
          ],
          "rendered": "...",
          "severity": "error"
        }"#]]
    .assert_eq(&format!("{last:#}"));
    assert_eq!(objects[1]["notes"][1]["location"]["line"], 3);
}

#[test]
fn both_sides_of_a_diff_use_the_form() {
    let message = run("--diff a.td a.td --error-format json").trouble();
    assert!(message.lines().all(|line| line.parse::<serde_json::Value>().is_ok()), "{message}");
}

#[test]
fn denied_warnings_fail_the_run_and_write_nothing() {
    let project = Project::with(&[("a.td", "class C<int unused>;"), ("out", "old")]);
    expect![[r#"
        error: unused template argument `unused`
         --> a.td:1:13
          |
        1 | class C<int unused>;
          |             ^^^^^^
          |
          = note: this is an error since warnings are denied

    "#]]
    .assert_eq(&project.run("a.td --deny-warnings -o out").failure());
    assert_eq!(project.read("out"), "old");
    project.run("a.td --deny-warnings --no-warn-on-unused-template-args").output();
}

#[test]
fn limits_are_set_by_name() {
    let project = Project::with(&[("a.td", "def A { list<int> L = !range(11); }"), ("out", "old")]);
    project.run("a.td --limit list_length=11 --limit steps=1_000").output();
    let failure = |flags| project.run(&format!("a.td --error-format short {flags}")).failure();
    expect![[r#"
        a.td:1:23: error: this list has too many elements: the limit is 10; help: if this is meant, raise the `list_length` limit
    "#]].assert_eq(&failure("--limit list-length=10"));
    expect![[r#"
        a.td:1:19: error: `L` of `A` has too many bytes to print: the limit is 10; help: if this is meant, raise the `printed_length` limit
    "#]].assert_eq(&failure("--limit printed_length=10"));
    assert_eq!(failure("--limit printed_length=10 -o out"), failure("--limit printed_length=10"));
    assert_eq!(project.read("out"), "old");
    for (setting, text) in [
        ("recusion=5", "did you mean `recursion`?"),
        ("x=5", "the limits are nesting, recursion,"),
        ("recursion", "as in `recursion=50000`"),
        ("recursion=-1", "`-1` is not a whole number"),
    ] {
        let message = project.run(&format!("a.td --limit {setting}")).failure();
        assert!(message.contains(text), "{message}");
    }
    project.run("a.td --limit recursion=4000000000000000").output();
}

#[test]
fn help_and_the_manual_give_every_limit() {
    let (help, manual) = (run("--help").output(), include_str!("../../../docs/language.md"));
    let help: Vec<_> = help.split_whitespace().collect();
    let limits = format!("{:#?}", tdgen::dsl::Limits::default());
    for (name, value) in
        limits.lines().filter_map(|it| it.trim_end_matches(',').trim().split_once(": "))
    {
        assert!(help.windows(2).any(|words| words == [name, value]), "{name}");
        assert!(manual.replace(',', "").contains(&format!("| `{name}` | {value} |")), "{name}");
    }
}

#[test]
fn the_manual_shows_real_errors() {
    let text = "class Lamp { int Watts; }\ndef Desk : Lamp { let Wats = 6; }\n";
    for format in ["human", "short"] {
        let project = Project::with(&[("a.td", text)]);
        let message = project.run(&format!("a.td --error-format {format}")).failure();
        assert!(include_str!("../../../docs/command.md").contains(message.trim_end()), "{message}");
    }
}

#[test]
fn help_is_grouped_by_task_and_has_examples() {
    let help = run("-h").output();
    for heading in ["Input", "Inspect records", "Compare", "Generate Rust", "Errors", "Examples"] {
        assert!(help.contains(&format!("\n{heading}:\n")), "{heading}");
    }
}

#[test]
fn each_shell_gets_completions() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(
            run(&format!("--completions {shell}")).output().contains("deny-warnings"),
            "{shell}"
        );
    }
}
