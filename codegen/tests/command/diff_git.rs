//! `--diff-git`, and the set-ups that `docs/review.md` gives.

use std::process::Command;

use crate::Project;

const ROOT: &str = "include \"parts/size.td\" def A { int Size = size; }";

/// Git as a new user has it, with `tdgen` on the path.
fn isolated(project: &Project, program: &str) -> Command {
    let ours = std::path::Path::new(env!("CARGO_BIN_EXE_tdgen")).parent().unwrap().to_owned();
    let path = std::env::var_os("PATH").unwrap();
    let path = std::env::join_paths([ours].into_iter().chain(std::env::split_paths(&path)));
    let mut command = Command::new(program);
    command.current_dir(project.path().join("repo")).env("PATH", path.unwrap());
    command.env("GIT_CONFIG_GLOBAL", project.path().join("none")).env("GIT_CONFIG_NOSYSTEM", "1");
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    command
}

#[track_caller]
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub(crate) fn git(project: &Project, args: &str) -> String {
    let author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
    succeed(isolated(project, "git").args(author).args(args.split(' ')))
}

pub(crate) fn commit(project: &Project) {
    git(project, "add -A");
    git(project, "commit -m next");
}

fn commit_size(project: &Project, size: u32) {
    project.write("repo/td/parts/size.td", &format!("defvar size = {size};"));
    commit(project);
}

/// Two commits on `main`, with the sizes 1 and 2.
fn repository() -> Project {
    let project = Project::with(&[("repo/td/a.td", ROOT)]);
    git(&project, "init -b main");
    commit_size(&project, 1);
    commit_size(&project, 2);
    project
}

#[track_caller]
fn assert_reports(project: &Project, args: &str, change: &str) {
    let report = project.run(&format!("--diff-git {args}")).differences();
    assert!(report.contains(change), "{report}");
}

#[test]
fn the_old_side_and_its_includes_come_from_git() {
    let project = repository();
    assert_eq!(project.run("--diff-git HEAD repo/td/a.td").output(), "");
    project.write("repo/td/parts/size.td", "defvar size = 3;");
    let status = git(&project, "status --porcelain");
    assert_reports(&project, "HEAD repo/td/a.td", "Size: 2 -> 3");
    assert_reports(&project, "HEAD~1 repo/td/parts/../a.td", "Size: 1 -> 3");
    assert_reports(&project, "HEAD~1..HEAD repo/td/a.td", "Size: 1 -> 2");
    assert_eq!(git(&project, "status --porcelain"), status);

    std::fs::remove_dir_all(project.path().join("repo/td")).unwrap();
    assert_reports(&project, "HEAD~1.. repo/td/a.td", "Size: 1 -> 2");
}

#[test]
fn three_dots_start_at_the_common_ancestor() {
    let project = repository();
    git(&project, "checkout -b topic HEAD~1");
    commit_size(&project, 5);
    assert_reports(&project, "main..topic repo/td/a.td", "Size: 2 -> 5");
    assert_reports(&project, "main...topic repo/td/a.td", "Size: 1 -> 5");
}

#[test]
fn what_git_does_not_keep_comes_from_disk() {
    let project = repository();
    project.write("outside/out.td", "def Out;");
    project.write("repo/.gitignore", "build");
    project.write("repo/build/made.td", "def Made;");
    project.write("repo/td/a.td", &format!("include \"out.td\" include \"made.td\" {ROOT}"));
    commit_size(&project, 3);
    commit_size(&project, 4);
    assert_reports(
        &project,
        "HEAD~1..HEAD repo/td/a.td -I outside -I repo/build",
        "0 removed, 2 the same",
    );

    // A file that is only not committed yet must not pass for the old side's.
    project.write("repo/td/out.td", "def Out;");
    let message = project.run("--diff-git HEAD repo/td/a.td -I repo/build").trouble();
    assert!(message.contains("the old side, `HEAD:repo/td/a.td`"), "{message}");
}

#[test]
fn a_submodule_is_read_at_its_recorded_commit() {
    let project =
        Project::with(&[("repo/td/a.td", ROOT), ("repo/td/parts/size.td", "defvar size = 1;")]);
    for args in [
        "init",
        "-C td/parts init",
        "-C td/parts add -A",
        "-C td/parts commit -m one",
        "add -A",
        "commit -m one",
    ] {
        git(&project, args);
    }
    project.write("repo/td/parts/size.td", "defvar size = 2;");
    assert_reports(&project, "HEAD repo/td/a.td", "Size: 1 -> 2");
}

#[test]
fn trouble_names_the_side() {
    let project = repository();
    project.write("repo/new.td", "def A;");
    for (args, expected) in [
        ("nowhere repo/td/a.td", "old side: git knows no revision `nowhere`"),
        ("HEAD..nowhere repo/td/a.td", "new side: git knows no revision `nowhere`"),
        ("--all repo/td/a.td", "no revision `--all`"),
        ("HEAD repo/new.td", "`HEAD` has no such file"),
    ] {
        let message = project.run(&format!("--diff-git {args}")).trouble();
        assert!(message.contains(expected), "{message}");
    }
}

/// The first block of shell commands under `heading`.
#[cfg(unix)]
fn documented_script(heading: &str) -> &'static str {
    let (_, section) = include_str!("../../../docs/review.md").split_once(heading).unwrap();
    section.split_once("```sh\n").unwrap().1.split_once("```").unwrap().0
}

#[cfg(unix)]
#[test]
fn the_documented_git_driver_works() {
    let project = repository();
    project.write("repo/td/fragment.td", "def F : Elsewhere<1>;\n");
    project.write("repo/td/classes.td", "class C { int N = 1; }\n");
    commit_size(&project, 3);
    project.write("repo/td/classes.td", "class C { int N = 2; }\n");
    succeed(isolated(&project, "sh").args(["-ec", documented_script("## In git diff")]));
    project.write("repo/td/a.td", &ROOT.replace("= size", "= !add(size, 1)"));
    project.write("repo/td/fragment.td", "def F : Elsewhere<2>;\n");
    let shown = git(&project, "diff");
    assert!(shown.contains("Size: 3 -> 4") && shown.contains("+def F : Elsewhere<2>;"), "{shown}");
    assert!(shown.contains("+class C { int N = 2; }"), "{shown}");
}

#[cfg(unix)]
#[test]
fn the_documented_ci_step_fails_only_on_trouble() {
    let project = repository();
    git(&project, "branch base HEAD~1");
    let step = |base| {
        let mut command = isolated(&project, "sh");
        command.args(["-ec", documented_script("## In CI")]).env("BASE", base);
        command.output().unwrap().status.success()
    };
    assert!(step("base") && project.read("repo/records.md").contains("Size: 1 -> 2"));
    assert!(step("main") && project.read("repo/records.md").contains("No record changes"));
    assert!(!step("nowhere"));
}

#[test]
fn the_readme_and_the_manual_show_real_diffs() {
    let (project, toy) = (repository(), include_str!("../../../examples/toy/toy.td"));
    project.write("repo/toy.td", toy);
    git(&project, "add toy.td");
    git(&project, "commit -m toy");
    for (page, from, to) in [
        (include_str!("../../../README.md"), r#"# "i""#, r#"# ".imm""#),
        (include_str!("../../../docs/review.md"), "XOR : Alu<3>", "XOR : Alu<7>"),
    ] {
        project.write("repo/toy.td", &toy.replace(from, to));
        let args = ["--diff-git", "HEAD"];
        let report = crate::run_in(&project.path().join("repo"), &args, "").differences();
        let shown = format!("$ tdgen {}\n{report}```", args.join(" "));
        assert!(page.contains(&shown), "{shown}");
    }
}

#[test]
#[cfg(unix)]
fn two_dots_after_a_link_lead_above_its_target() {
    let project = repository();
    project.write("repo/td/parts/up.td", r#"include "../size.td""#);
    project.write("repo/td/size.td", "def Above;");
    project.write("repo/size.td", "def BesideTheLink;");
    std::os::unix::fs::symlink("td/parts", project.path().join("repo/link")).unwrap();
    commit_size(&project, 3);
    assert_eq!(project.run("--diff-git HEAD repo/link/up.td").output(), "");
}

#[test]
#[cfg(unix)]
fn a_tracked_file_comes_from_git_by_whatever_link_it_is_reached() {
    use std::os::unix::fs::symlink;
    let project = repository();
    project.write("repo/.gitignore", "build\nignored");
    project.write("repo/build/keep", "");
    project.write("repo/other.td", "include \"size.td\" def A { int Size = size; }");
    let at = |path| project.path().join(path);
    symlink("td/parts", at("repo/ignored")).unwrap();
    symlink("../td/parts", at("repo/build/link")).unwrap();
    symlink("../repo/td/parts", at("repo/out-and-back")).unwrap();
    symlink(at("repo/td/parts"), at("repo/absolute")).unwrap();
    symlink("repo/td/parts", at("outside")).unwrap();
    symlink("../outside", at("repo/through")).unwrap();
    commit(&project);
    project.write("repo/td/parts/size.td", "defvar size = 3;");
    for folder in ["ignored", "build/link", "out-and-back", "absolute", "through", "../outside"] {
        assert_reports(&project, &format!("HEAD repo/other.td -I repo/{folder}"), "Size: 2 -> 3");
    }
}

#[test]
fn an_ignored_root_is_not_compared_with_itself() {
    let project = repository();
    project.write("repo/.gitignore", "build");
    project.write("repo/build/alone.td", "def A;");
    project.write("repo/build/made.td", "include \"../td/a.td\"");
    assert!(
        project.run("--diff-git HEAD repo/build/alone.td").trouble().contains("git does not keep")
    );
    project.write("repo/td/parts/size.td", "defvar size = 3;");
    assert_reports(&project, "HEAD repo/build/made.td", "only edits to what it includes");
    assert_reports(&project, "HEAD repo/build/made.td", "Size: 2 -> 3");
}

#[test]
#[cfg(unix)]
fn what_a_filter_changes_is_no_edit() {
    let project = repository();
    project
        .write("repo/.gitattributes", "id.td ident\nhidden.td filter=hide\nlocal.td filter=strip");
    let script = "git config filter.hide.clean 'tr a-z n-za-m'; git config filter.hide.smudge 'tr a-z n-za-m'
        git config filter.strip.clean 'sed s/mine/none/'";
    succeed(isolated(&project, "sh").args(["-ec", script]));
    let files = [("id.td", "$Id$"), ("hidden.td", "plain"), ("local.td", "mine")];
    for (file, text) in files {
        project.write(
            &format!("repo/{file}"),
            &format!("def A {{ string S = \"{text}\"; int N = 1; }}\n"),
        );
    }
    commit(&project);
    std::fs::remove_file(project.path().join("repo/id.td")).unwrap();
    git(&project, "checkout id.td");
    assert!(project.read("repo/id.td").contains("$Id: "));
    let objects = git(&project, "count-objects");
    for (file, _) in files {
        let file = format!("repo/{file}");
        assert_eq!(project.run(&format!("--diff-git HEAD {file}")).output(), "");
        project.write(&file, &project.read(&file).replace("N = 1", "N = 2"));
        assert_reports(&project, &format!("HEAD {file}"), "\nA: N\n");
    }
    assert_eq!(git(&project, "count-objects"), objects);
}
