//! Flags, and where input comes from.

use expect_test::expect;

use crate::{Project, run_in};

const DUMP_OF_A: &str = "\
------------- Classes -----------------
------------- Defs -----------------
def A {
}
";

#[test]
fn records_are_printed_by_default_and_under_each_spelling() {
    let project = Project::with(&[("a.td", "def A;")]);
    for flag in ["", "--print-records", "-print-records", "--dump", "-dump"] {
        assert_eq!(project.run(&format!("{flag} a.td")).output(), DUMP_OF_A, "{flag}");
    }
}

#[test]
fn json_and_the_null_backend() {
    let project = Project::with(&[("a.td", "def A;")]);
    expect![[r#"
        {"!instanceof":{},"!tablegen_json_version":1,"A":{"!anonymous":false,"!fields":[],"!locs":["a.td:1"],"!name":"A","!superclasses":[]}}
    "#]]
    .assert_eq(&project.run("a.td -dump-json").output());
    assert_eq!(project.run("a.td --null-backend").output(), "");
}

#[test]
fn standard_input_is_read_without_a_file_or_with_a_dash() {
    let project = Project::with(&[]);
    assert_eq!(run_in(project.path(), &[], "def A;").output(), DUMP_OF_A);
    assert_eq!(run_in(project.path(), &["-", "-o", "-"], "def A;").output(), DUMP_OF_A);
    assert!(run_in(project.path(), &[], "\ndef;;").failure().contains("<stdin>:2:5"));
}

#[test]
fn folders_and_macros_take_every_spelling() {
    let project = Project::with(&[
        ("main.td", "#ifdef ON\ninclude \"a.td\"\n#endif\n"),
        ("-lib/a.td", "def A;"),
    ]);
    for flags in [
        "-I./-lib -DON",
        "-I ./-lib -D ON",
        "-I=-lib -D=ON",
        "--I ./-lib --D=ON",
        "-I-lib -Inowhere -DOFF -DON",
    ] {
        assert_eq!(project.run(&format!("{flags} main.td")).output(), DUMP_OF_A, "{flags}");
    }
}

#[test]
fn a_file_may_be_named_like_a_flag() {
    assert_eq!(Project::with(&[("-dump", "def A;")]).run("-- -dump").output(), DUMP_OF_A);
}

#[test]
fn includes_come_from_the_working_folder_then_flags_then_beside_then_the_prelude() {
    let name = "tdgen/PatternOperator.td";
    let project = Project::with(&[("src/main.td", &format!("include \"{name}\""))]);
    let dump = || project.run("-I first -I second -I . src/main.td").output();
    assert!(dump().contains("class SDPatternOperator"));
    for folder in ["src", "second", "first", "."] {
        project.write(&format!("{folder}/{name}"), &format!("def \"in {folder}\";"));
        assert!(dump().contains(&format!("def in {folder} {{")), "{folder}");
    }
}

#[test]
#[cfg(unix)]
fn an_include_that_could_be_two_files_is_refused() {
    let shared = "// Others include this.\ndef A;";
    let main = r#"include "x.td""#;
    let project = Project::with(&[("x.td", shared), ("src/x.td", "def B;"), ("src/a.td", main)]);
    let message = project.run("src/a.td").failure();
    assert!(message.contains("`./x.td`") && message.contains("`src/x.td`"), "{message}");
    assert_eq!(project.run("-I . src/a.td").output(), DUMP_OF_A);
    assert_eq!(project.shell(r#"ln -sf ../x.td src/x.td; "$0" src/a.td"#).output(), DUMP_OF_A);
    assert_eq!(project.shell(r#"cp src/a.td .; "$0" "$PWD/a.td""#).output(), DUMP_OF_A);
}

#[test]
fn arguments_are_read_from_response_files() {
    let project = Project::with(&[
        ("main.td", "#ifdef ON\ninclude \"a.td\"\n#endif\n"),
        ("my lib/a.td", "def A;"),
        ("outer", "\u{FEFF}@inner\r\n-I 'my lib'\r\nmain.td\r\n"),
        ("inner", r#"-D "ON" -I my\ lib"#),
        ("@odd.td", "def A;"),
        ("diff", "--diff main.td absent.td"),
        ("cycle", "@cycle @cycle"),
        ("open", "'main.td"),
    ]);
    assert_eq!(project.run("@outer").output(), DUMP_OF_A);
    assert_eq!(project.run("@odd.td").output(), DUMP_OF_A);
    project.run("@diff").trouble();
    assert!(project.run("@cycle").failure().contains("does one name itself?"));
    assert!(project.run("@open").failure().contains("`open`: a quote or an escape is left open"));
    assert!(project.run("@absent").failure().contains("cannot read `@absent`"));
}

#[test]
fn the_flags_of_llvms_cmake_change_nothing() {
    let flags = "--long-string-literals=0 -long-string-literals -omit-comments -instrument-coverage \
                 -instrument-gisel-coverage -gisel-coverage-file=all --write-if-changed a.td";
    assert_eq!(Project::with(&[("a.td", "def A;")]).run(flags).output(), DUMP_OF_A);
}

#[test]
fn a_file_with_no_machine_has_nothing_to_lint() {
    for text in
        ["class Op;", "class RegisterClass; class Op;", "include \"tdgen/Target.td\" class Op;"]
    {
        let project = Project::with(&[("a.td", text)]);
        assert_eq!(project.run("a.td --lint").output(), "");
        let code = project.run("a.td --gen-records --class Op").output();
        assert_eq!(project.run("a.td --gen-records --class Op --lint").output(), code);
    }
}

#[test]
fn a_name_that_is_not_utf8_is_refused_by_the_emitters() {
    let text = r#"class C; foreach cut = [!substr("é", 0, 1)] in def A # cut : C;"#;
    let project = Project::with(&[("a.td", text)]);
    let message = project.run("a.td --gen-records --class C --error-format short").failure();
    assert!(message.starts_with(r"a.td:1:52: error: the name `A\xc3` is not UTF-8"), "{message}");
    project.run("a.td -o dump").output();
}

#[test]
fn bad_input_is_shown_with_its_place() {
    let project = Project::with(&[(
        "a.td",
        "class Lamp { int Watts; }\ndef Desk : Lamp { let Wats = 6; }\n",
    )]);
    expect![[r#"
        error: this record has no field `Wats`
         --> a.td:2:23
          |
        2 | def Desk : Lamp { let Wats = 6; }
          |                       ^^^^
          |
          = help: did you mean `Watts`?

    "#]]
    .assert_eq(&project.run("a.td").failure());
    assert!(project.run("absent.td").failure().starts_with("error: cannot read `absent.td`: "));
}

#[test]
fn warnings_and_dumps_go_to_standard_error() {
    let project = Project::with(&[("a.td", "class C<int unused>; dump \"hello\";")]);
    let run = project.run("a.td -null-backend");
    assert_eq!(run.status, Some(0));
    assert!(
        run.stderr.starts_with("warning: unused template argument `unused`")
            && run.stderr.contains("note: hello")
    );
    assert!(project.run("a.td -no-warn-on-unused-template-args").stderr.starts_with("note: hello"));
}

#[test]
fn phases_are_timed_on_request() {
    let run = Project::with(&[("a.td", "def A;")]).run("-time-phases a.td");
    let phases: Vec<_> =
        run.stderr.lines().filter_map(|line| Some(line.split_once(" s  ")?.1)).collect();
    assert_eq!(phases, ["parse and evaluate", "write output", "total"]);
    assert_eq!(run.output(), DUMP_OF_A);
}

#[test]
fn several_emitters_share_one_file() {
    let text =
        "include \"tdgen/Intrinsics.td\" class A; class B; class C; def int_x : Intrinsic<[]>;";
    let code = Project::with(&[("a.td", text)])
        .run("a.td -gen-records -class A,B --class=C -gen-intrinsics")
        .output();
    for name in ["A", "B", "C", "Intrinsic", "ValueType"] {
        assert_eq!(code.matches(&format!("\npub enum {name} {{")).count(), 1, "{name}");
    }
}

#[test]
fn wrong_flags_are_refused() {
    let project = Project::with(&[("a.td", "def A;")]);
    let cases = [
        ("-dump-jsno", "--dump-json"),
        ("--no-such-flag=0", "--no-such-flag"),
        ("--dump --dump-json", "cannot be used with"),
        ("--dump --gen-intrinsics", "cannot be used with"),
        ("--gen-records", "--class"),
        ("--class A --gen-intrinsics", "--gen-records"),
        ("-d a.d", "-d needs a file for -o"),
        ("-DA=1", "`A=1` is not a macro name"),
    ];
    for (flags, text) in cases {
        let message = project.run(&format!("{flags} a.td")).failure();
        assert!(message.contains(text), "{flags}: {message}");
    }
    assert!(project.run("-help").output().contains("--gen-records"));
}
