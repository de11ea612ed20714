//! `--diff-git` with no file: finding the roots, and one report on them all.

use expect_test::expect;

use crate::diff_git::{commit, git};
use crate::{Project, Run, run_in};

const BASE: &str = "class Inst<int size> {\n  int Size = size;\n}\n";

/// Laid out as LLVM is, with a file that nothing includes and that does not stand alone.
fn repository() -> Project {
    let project = Project::with(&[
        ("repo/include/base/Inst.td", BASE),
        ("repo/lib/Arm/Arm.td", "include \"base/Inst.td\"\ninclude \"ArmOps.td\"\n"),
        ("repo/lib/Arm/ArmOps.td", "def ADD : Inst<4>;\ndef SUB : Inst<4>;\n"),
        ("repo/lib/Arm/Dead.td", "def OLD : Inst<4>;\n"),
        (
            "repo/lib/Zed/Main.td",
            "// include \"ArmOps.td\"\ninclude \"base/Inst.td\"\ninclude \"sub/Ops.td\"\n",
        ),
        ("repo/lib/Zed/sub/Ops.td", "include \"Sizes.td\"\ndef NOP : Inst<Small>;\n"),
        ("repo/lib/Zed/Sizes.td", "defvar Small = 1;\n"),
    ]);
    git(&project, "init -b main");
    commit(&project);
    project
}

fn diff(project: &Project, args: &str) -> Run {
    let args = format!("--diff-git {args}");
    run_in(&project.path().join("repo"), &args.split_whitespace().collect::<Vec<_>>(), "")
}

fn edit(project: &Project, file: &str, from: &str, to: &str) {
    let file = format!("repo/{file}");
    project.write(&file, &project.read(&file).replacen(from, to, 1));
}

fn roots(project: &Project, args: &str) -> serde_json::Value {
    let report = diff(project, &format!("{args} --format json")).differences();
    report.parse::<serde_json::Value>().unwrap()["roots"].take()
}

#[test]
fn only_the_roots_that_an_edit_reaches_are_compared() {
    let project = repository();
    assert!(diff(&project, "HEAD").stderr.contains("The sources are equal."));
    edit(&project, "lib/Zed/Sizes.td", "1", "2");
    let report = diff(&project, "HEAD").differences();
    expect![[r#"
        Records: 1 changed, 0 renamed, 0 added, 0 removed, 0 the same
        --- HEAD
        +++ the work tree
        Root: lib/Zed/Main.td

        NOP: Size
          at lib/Zed/Sizes.td:1  defvar Small = 2;
          Size: 1 -> 2
    "#]]
    .assert_eq(&report);
    let from_below = run_in(&project.path().join("repo/lib/Arm"), &["--diff-git", "HEAD"], "");
    assert_eq!(from_below.differences(), report);
    assert!(
        diff(&project, "HEAD lib/Arm").stderr.contains("not part of any root: lib/Zed/Sizes.td")
    );
    commit(&project);
    assert_eq!(roots(&project, "HEAD~1..HEAD"), serde_json::json!(["lib/Zed/Main.td"]));
}

#[test]
fn an_edit_that_reaches_many_roots_is_one_group() {
    let project = repository();
    edit(&project, "include/base/Inst.td", "}", "  bit IsNew = 0;\n}\ndef Shared;");
    expect![[r#"
        Records: 3 changed, 0 renamed, 2 added, 0 removed, 0 the same
        --- HEAD
        +++ the work tree
        2 roots: Arm.td  Main.td

        3 records in 2 roots: IsNew
          at include/base/Inst.td:3  bit IsNew = 0;
        + bit IsNew = 0
          in Arm.td: ADD  SUB
          in Main.td: NOP

        1 added, of no class
          at include/base/Inst.td:5  def Shared;
        + Shared
          2 roots: Arm.td  Main.td
    "#]]
    .assert_eq(&diff(&project, "HEAD").differences());

    let report: serde_json::Value =
        diff(&project, "HEAD --format json").differences().parse().unwrap();
    let [group] = &report["groups"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(group["roots"], serde_json::json!(["lib/Arm/Arm.td", "lib/Zed/Main.td"]));
    assert_eq!(
        [&group["records"][2]["root"], &group["records"][2]["name"]],
        ["lib/Zed/Main.td", "NOP"]
    );
    assert_eq!([&report["counts"]["changed"], &group["source"]["line"]], [3, 3]);

    assert_eq!(roots(&project, "HEAD --name NOP"), serde_json::json!(["lib/Zed/Main.td"]));
    assert!(diff(&project, "HEAD --name MUL").trouble().contains("no def's name matches"));
}

#[test]
fn roots_can_come_go_and_be_renamed() {
    let project = repository();
    let repo = project.path().join("repo");
    std::fs::rename(repo.join("lib/Zed/Main.td"), repo.join("lib/Zed/Top.td")).unwrap();
    edit(&project, "lib/Zed/Sizes.td", "1", "2");
    for file in [
        "",
        "lib/Zed/Top.td",
        "lib/Zed/Top.td -I include -I lib/Zed",
        "lib/Zed/Main.td -I include -I lib/Zed",
    ] {
        let report = diff(&project, &format!("HEAD {file}")).differences();
        assert!(
            report.starts_with("Records: 1 changed, 0 renamed, 0 added, 0 removed"),
            "{report}"
        );
    }
    std::fs::remove_dir_all(repo.join("lib/Zed")).unwrap();
    project.write("repo/new.td", "def Fresh;");
    let report = diff(&project, "HEAD").differences();
    assert!(
        report.contains("+ Fresh\n  root new.td") && report.contains("- NOP\n  root Main.td"),
        "{report}"
    );
}

#[test]
fn a_new_root_is_not_buried_under_what_it_includes() {
    let project = repository();
    project.write("repo/include/base/Types.td", "def i32;\nmulticlass Pair { def lo; }\n");
    commit(&project);
    project.write("repo/lib/New/New.td", "include \"base/Types.td\"\ndefm R : Pair;\n");
    let report = diff(&project, "HEAD").differences();
    assert!(report.contains("+ Rlo") && !report.contains("i32"), "{report}");
    assert!(report.contains("--full lists them"), "{report}");
    for flags in ["--full", "--format json", "--name i32"] {
        assert!(diff(&project, &format!("HEAD {flags}")).differences().contains("i32"), "{flags}");
    }
    project.write("repo/lib/New/New.td", "include \"base/Types.td\"\n");
    assert!(diff(&project, "HEAD").differences().contains("+ i32"));
}

#[test]
fn an_edit_that_cannot_be_judged_is_never_the_same() {
    let project = repository();
    edit(&project, "lib/Arm/Dead.td", "4", "2");
    let report = diff(&project, "HEAD").differences();
    assert!(
        report.contains("Not compared: lib/Arm/Dead.td") && report.contains("unknown class"),
        "{report}"
    );

    edit(&project, "lib/Arm/ArmOps.td", "Inst", "Lost");
    assert!(diff(&project, "HEAD").trouble().contains("the new side, `lib/Arm/Arm.td`"));

    let project = repository();
    project.write("repo/dialect.td", "include \"far/Away.td\"\ndef X : Op;");
    assert!(diff(&project, "HEAD").trouble().contains("with -I, or under `include` in tdgen.toml"));
    project.write("headers/far/Away.td", "class Op;");
    assert!(diff(&project, "HEAD -I ../headers").differences().contains("+ X"));
}

#[test]
fn a_file_that_is_no_root_gets_the_name_of_its_root() {
    let project = repository();
    edit(&project, "lib/Arm/ArmOps.td", "4", "2");
    let message = diff(&project, "HEAD lib/Arm/ArmOps.td").trouble();
    assert!(
        message.contains("is not a root") && message.contains("give `lib/Arm/Arm.td` instead"),
        "{message}"
    );
    let note = diff(&project, "HEAD lib/Zed/Main.td").stderr;
    assert!(note.contains("not part of this root: lib/Arm/ArmOps.td"), "{note}");

    // This one expands by itself, and has no def to show its edit.
    let project = repository();
    edit(&project, "include/base/Inst.td", "= size;", "= size; // In bytes.");
    assert_eq!(diff(&project, "HEAD include/base/Inst.td").output(), "");
    edit(&project, "include/base/Inst.td", "= size", "= !add(size, 1)");
    assert!(
        diff(&project, "HEAD include/base/Inst.td")
            .trouble()
            .contains("`lib/Arm/Arm.td`, `lib/Zed/Main.td`")
    );
}

#[test]
fn a_root_that_another_extends_is_still_named() {
    let project = repository();
    project.write("repo/lib/Arm/ArmExtra.td", "include \"Arm.td\"\ndef Extra;");
    commit(&project);
    edit(&project, "lib/Arm/ArmOps.td", "4", "2");
    assert_eq!(roots(&project, "HEAD"), serde_json::json!(["lib/Arm/ArmExtra.td"]));
    assert!(
        diff(&project, "HEAD lib/Arm/ArmOps.td")
            .trouble()
            .contains("give `lib/Arm/Arm.td` instead")
    );
}

#[test]
fn the_configuration_file_names_roots_macros_and_fields() {
    let project = repository();
    let manual = include_str!("../../../docs/roots.md");
    project.write(
        "repo/tdgen.toml",
        manual.split_once("```toml\n").unwrap().1.split_once("```").unwrap().0,
    );
    project.write(
        "repo/tools/options.td",
        "#ifdef WIDE\ndef Width { int N = 64; string HelpText = \"a\"; }\n#endif\n",
    );
    commit(&project);
    edit(&project, "tools/options.td", "\"a\"", "\"b\"");
    edit(&project, "lib/Arm/Dead.td", "4", "2");
    let run = diff(&project, "HEAD");
    assert!(
        run.stderr.contains("left out: Help*") && run.stderr.contains("no root: lib/Arm/Dead.td"),
        "{}",
        run.stderr
    );
    assert_eq!(run.output(), "");
    edit(&project, "tools/options.td", "64", "32");
    assert_eq!(roots(&project, "HEAD"), serde_json::json!(["tools/options.td -DWIDE"]));

    for (text, message) in [
        ("\u{FEFF}include = []\r\nroot-files = []\r\n", "tdgen.toml:2: unknown field `root-files`"),
        ("roots = \"a.td\"", "tdgen.toml:1: invalid type"),
        ("roots = [\"lib/Amr/*.td\"]", "no .td file matches the root `lib/Amr/*.td`"),
        ("[[root]]\nfile = \"gone.td\"", "there is no root `gone.td`"),
    ] {
        project.write("repo/tdgen.toml", text);
        let trouble = diff(&project, "HEAD").trouble();
        assert!(trouble.contains(message), "{trouble}");
    }
}

#[test]
fn compile_commands_give_roots_and_their_folders() {
    let project = repository();
    project.write("repo/.gitignore", "build");
    project.write("repo/build/made/Sizes.td", "defvar Small = 7;");
    commit(&project);
    let top = project.path().join("repo").display().to_string().replace('\\', "/");
    let entry = format!(
        "--- !FileInfo:\n  filepath: \"{top}/lib/Zed/Main.td\"\n  includes: \"{top}/build/made;;{top}/include\"\n"
    );
    let gone = "--- !FileInfo:\n  filepath: \"/nowhere/Gone.td\"\n  includes: \"\"\n";
    project.write("repo/build/tablegen_compile_commands.yml", &format!("{entry}{gone}{entry}"));
    edit(&project, "include/base/Inst.td", "= size", "= !add(size, 1)");
    let report = diff(&project, "HEAD").differences();
    // A root that this build leaves out is still found.
    assert!(report.contains("Size: 7 -> 8") && report.contains("Size: 4 -> 5"), "{report}");

    project.write("repo/build/tablegen_compile_commands.yml", "--- !FileInfo:\n  file: \"a.td\"\n");
    assert!(diff(&project, "HEAD").trouble().contains("entry 1 has no `filepath`"));
}

fn committed(files: &[(&str, &str)]) -> Project {
    let project = Project::with(files);
    git(&project, "init -b main");
    commit(&project);
    project
}

#[test]
fn each_side_has_its_own_settings() {
    let project = committed(&[
        ("repo/a.td", "#ifdef W\ndef B;\n#endif\n"),
        ("repo/tdgen.toml", "roots = [\"a.td\"]\n"),
    ]);
    edit(&project, "tdgen.toml", "\n", "\n# Nothing.\n");
    assert!(diff(&project, "HEAD").stderr.contains("not part of any root: tdgen.toml"));
    edit(&project, "tdgen.toml", "\n", "\ndefine = [\"W\"]\n");
    assert!(diff(&project, "HEAD").differences().contains("1 added"));
}

#[test]
fn an_edit_that_a_macro_turns_off_is_not_passed_over_in_silence() {
    let text = "#ifndef W\ndef N { int X = 1; }\n#endif\n";
    let project = committed(&[
        ("repo/a/a.td", format!("{text}include \"b.td\"").as_str()),
        ("repo/a/b.td", ""),
        ("repo/a/w.td", "#define W\ninclude \"a.td\""),
    ]);
    edit(&project, "a/a.td", "1", "2");
    assert!(diff(&project, "HEAD").differences().contains("X: 1 -> 2"));
    assert!(
        diff(&project, "HEAD a/w.td").stderr.contains("What an #ifdef turns off is not compared")
    );
}

#[test]
fn defs_that_come_with_an_include_are_blamed_on_it() {
    let root = "class C;\ndef A { int X = 1; }\n";
    let project = committed(&[("repo/a.td", root), ("repo/p.td", "def P : C;\n")]);
    project.write("repo/a.td", &(root.replace('1', "2") + "include \"p.td\"\n"));
    for args in ["HEAD", "HEAD a.td"] {
        let report = diff(&project, args).differences();
        assert!(report.contains("at a.td:3  include") && !report.contains("at p.td"), "{report}");
    }
}

#[test]
fn with_a_filter_it_does_not_claim_that_no_def_changed() {
    let project = repository();
    edit(&project, "lib/Zed/Sizes.td", "1", "2");
    assert!(
        diff(&project, "HEAD --ignore-field Size")
            .stderr
            .contains("nothing that passes the filters did")
    );
}

#[test]
fn any_action_on_a_part_names_its_root() {
    let error = run_in(&repository().path().join("repo"), &["lib/Arm/ArmOps.td"], "").failure();
    assert!(error.replace('\\', "/").contains("a part of `lib/Arm/Arm.td`"), "{error}");
}
