//! `--diff`: what the order of defs changes, and which classes used as values count.

use expect_test::expect;

use crate::diff::sides;
use crate::{Project, Run};

pub(crate) const MACHINE: &str = r#"include "tdgen/Legalizer.td"
def R0 : Register<"r0">;
def GPR : RegisterClass<"T", [i32], 32, (add R0)>;
foreach name = ["FAST", "SLOW"] in def name : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), name>;
"#;

/// Enough of MLIR's classes.
const DIALECT: &str = "class Op; def AddOp : Op; def NegOp : Op; def SubOp : Op; def addBenefit;
class Pattern<dag from, list<dag> to, dag more> {
  dag sourcePattern = from; list<dag> resultPatterns = to; dag benefitDelta = more;
}
class Pat<dag from, dag to, int more = 0> : Pattern<from, [to], (addBenefit more)>;
";

fn swapped(start: &str, first: &str, second: &str) -> Project {
    sides(&format!("{start}{first}\n{second}\n"), &format!("{start}{second}\n{first}\n"))
}

fn diff(project: &Project) -> Run {
    project.run("--diff a.td b.td")
}

fn pat(source: &str, instruction: &str, rest: &str) -> String {
    format!("def : Pat<{source}, ({instruction} $a, $b)>{rest};")
}

#[test]
fn a_flip_names_both_winners() {
    let source = "(mul GPR:$a, GPR:$b)";
    let project = swapped(MACHINE, &pat(source, "FAST", ""), &pat(source, "SLOW", ""));
    let report = diff(&project).differences();
    expect![[r#"
        A new winner, by order alone: (mul GPR:$a, GPR:$b)
        - won:  anonymous Pat (mul GPR:$a, GPR:$b) -> (FAST ?:$a, ?:$b)  a.td:5
        + wins: anonymous Pat (mul GPR:$a, GPR:$b) -> (SLOW ?:$a, ?:$b)  b.td:5"#]]
    .assert_eq(report.split("\n\n").nth(1).unwrap());
    let flip = &project.json_report("--diff a.td b.td")["flips"][0];
    assert_eq!([&flip["old_winner"]["line"], &flip["new_winner"]["line"]], [6, 5]);
    let report = project.run("--diff a.td b.td --print-patterns").differences();
    assert!(report.contains("- won:  (mul:i32 $0:i32, $1:i32) -> (FAST:i32 $0, $1)"), "{report}");
}

#[test]
fn only_rivals_flip() {
    let start = format!(
        r#"{MACHINE}def odd : ImmLeaf<i32, [{{ imm & 1 == 1 }}]>;
        def small : ImmLeaf<i32, [{{ imm < 9 }}]>;
        def times : PatFrag<(ops node:$a, node:$b), (mul node:$a, node:$b)>;
        def Yes : Predicate<"self.big()">; def No : Predicate<"!self.big()">;
        def Other : Predicate<"self.other()">;
        class Bonus {{ int AddedComplexity = 1; }}
        "#
    );
    let mul = "(mul GPR:$a, GPR:$b)";
    let own = r#"def MUL : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "mul", [(set GPR:$d, (mul GPR:$a, GPR:$b))]>;"#;
    let combine = |source, result, rest| format!("def : Combine<{source}, {result}>{rest};");
    for (first, second, flips) in [
        (pat(mul, "FAST", ""), own.to_owned(), true),
        (pat(mul, "FAST", ""), pat("(times GPR:$a, GPR:$b)", "SLOW", ""), true),
        (pat("(sub GPR:$a, odd:$b)", "FAST", ""), pat("(sub GPR:$a, small:$b)", "SLOW", ""), true),
        (pat(mul, "FAST", ", Requires<[Yes]>"), pat(mul, "SLOW", ", Requires<[Other]>"), true),
        (pat(mul, "FAST", ", Requires<[Yes]>"), pat(mul, "SLOW", ", Requires<[No]>"), false),
        (pat(mul, "FAST", ", Bonus"), pat(mul, "SLOW", ""), false),
        (pat(mul, "FAST", ""), pat("(times GPR:$a, GPR:$b)", "FAST", ""), false),
        (format!("defvar p = Pat<{mul}, (FAST $a, $b)>;"), pat(mul, "SLOW", ""), true),
        (
            combine("(add $a, 0)", "(value $a)", ""),
            combine("(add $a, $b)", "(or $a, $b)", ""),
            true,
        ),
        (combine("(add $a, 0)", "(value $a)", ""), combine("(add 1, $b)", "(abs $b)", ""), true),
        (combine("(sub $a, 0)", "(value $a)", ""), combine("(sub $a, 1)", "(abs $a)", ""), false),
        (
            combine("(sub $a, 0)", "(value $a), [i32]", ""),
            combine("(sub $a, 0)", "(abs $a), [i64]", ""),
            false,
        ),
        (
            combine("(abs $a)", "(value $a)", ", When<[Yes]>"),
            combine("(abs $a)", "(add $a, $a)", ", When<[], [Yes]>"),
            false,
        ),
    ] {
        let run = diff(&swapped(&start, &first, &second));
        assert_eq!(
            run.status,
            Some(flips.into()),
            "{first} {second}\n{}{}",
            run.stdout,
            run.stderr
        );
        assert_eq!(run.stdout.contains("A new winner"), flips, "{first} {second}");
    }
}

#[test]
fn rewrites_of_mlir_flip_if_they_are_on_one_operation_with_one_benefit() {
    let first = "def : Pat<(AddOp $a, $b), (SubOp $a, $b)>;";
    for (second, flips) in [
        ("def : Pat<(AddOp $a, $a), (NegOp $a)>;", true),
        ("def : Pat<(SubOp $a, $a), (NegOp $a)>;", false),
        ("def : Pat<(AddOp $a, $a), (NegOp $a), 1>;", false),
        ("def : Pat<(AddOp $a, (NegOp $b)), (NegOp $a)>;", false),
        ("def : Pat<(AddOp $a, (NegOp $b)), (NegOp $a), -1>;", true),
    ] {
        assert_eq!(diff(&swapped(DIALECT, first, second)).status, Some(flips.into()), "{second}");
    }
    // Named ones are taken in the order of their names.
    let (a, b) = (
        "def A : Pat<(AddOp $a, $b), (SubOp $a, $b)>;",
        "def B : Pat<(AddOp $a, $a), (NegOp $a)>;",
    );
    assert!(diff(&swapped(DIALECT, a, b)).output().contains("1 moved"));
    let text = format!("{DIALECT}{a}\n{b}");
    assert!(
        diff(&sides(&text, &text.replace("def A ", "def C "))).differences().contains("wins: B ")
    );
}

#[test]
fn other_moves_are_listed_and_differ_only_when_asked() {
    let project = sides("def A; def B; def C; def D;", "def B; def C; def D; def A;");
    expect![[r#"
        Records: 0 changed, 0 renamed, 0 added, 0 removed, 4 the same; 1 moved
        --- a.td
        +++ b.td

        1 moved, which only --order counts as a difference
          A
    "#]]
    .assert_eq(&diff(&project).output());
    assert!(project.run("--diff a.td b.td --order").differences().ends_with("\n1 moved\n  A\n"));
    assert_eq!(project.json_report("--diff a.td b.td --order")["moved"][0]["name"], "A");
}

#[test]
fn a_class_used_as_a_value_counts_where_an_emitter_finds_it() {
    let start = r#"include "tdgen/SearchableTable.td"
        class Row<int n> { int N = n; }
        def Rows : GenericTable { let FilterClass = "Row"; let Fields = ["N"]; }
        class Op<int n> { int N = n; }
        def Named : Op<0>;
        class Twice<int n> { int N = !mul(n, 2); }
        "#;
    for (old, new, flags, differs) in [
        ("defvar r = Row<1>;", "defvar r = Row<2>;", "", true),
        ("def X { int N = Row<1>.N; }", "def X { int N = 1; }", "", true),
        ("", "defvar o = Op<1>;", "", true),
        ("def X { int N = Twice<1>.N; }", "def X { int N = 2; }", "", false),
        ("defvar t = Twice<1>;", "defvar t = Twice<2>;", "", false),
        ("defvar t = Twice<1>;", "defvar t = Twice<2>;", "--class Twice", true),
        ("def X { int N = Op<1>.N; }", "def X { int N = 1; }", "", false),
    ] {
        let run = sides(&format!("{start}{old}"), &format!("{start}{new}"))
            .run(&format!("--diff a.td b.td {flags}"));
        assert_eq!(run.status, Some(differs.into()), "{old} {new}\n{}{}", run.stdout, run.stderr);
    }
    // One that a field lets go of is still there.
    let project = sides(
        &format!("{start}def X {{ Row R = Row<1>; }}"),
        &format!("{start}defvar r = Row<1>; def X;"),
    );
    assert_eq!(project.json_report("--diff a.td b.td")["counts"]["added"], 0);
}

#[test]
fn no_filter_hides_that_a_renamed_def_changed() {
    let text = |name, size| {
        format!(
            "class Bank<int size> {{ int Size = size; int A = 1; int B = 2; int C = 3; }}
            def {name} : Bank<{size}> {{ let A = 7; let B = 8; let C = 9; }}
            class Inst<Bank out> {{ list<Bank> Out = [out]; }}
            def LOAD : Inst<{name}>;"
        )
    };
    let project = sides(&text("Narrow", 16), &text("Wide", 64));
    assert!(project.run("--diff a.td b.td --class Inst").differences().contains("Size: 16 -> 64"));
    for flags in ["--field Out", "--field A", "--ignore-field Size"] {
        let report = project.run(&format!("--diff a.td b.td {flags}")).differences();
        assert!(report.contains("Narrow -> Wide, which also changed in Size"), "{report}");
    }
    assert_eq!(
        project.json_report("--diff a.td b.td --field Out")["renamed"][0]["also_changed"][0],
        "Size"
    );
}

#[test]
fn no_changes_says_which_case_it_is() {
    let note = |new| {
        let run = diff(&sides("def A;", new));
        assert_eq!((run.status, &*run.stdout), (Some(0), ""));
        run.stderr
    };
    assert_eq!(note("def A;"), "note: No record changes. The sources are equal.\n\n");
    assert_eq!(
        note("class C; def A;"),
        "note: No record changes. The sources changed, and no def did: b.td\n\n"
    );
    let project = sides("def A;", "def A; // New.");
    assert!(project.run("--diff a.td b.td --format markdown").output().contains("and no def did"));
    assert!(
        project.run("--diff a.td b.td --format json").output().contains(r#""sources":"edited""#)
    );
}

#[test]
fn every_report_says_which_fields_were_left_out() {
    let text = |n| {
        format!(
            "class Box {{ int Doc = {n}; }} def A {{ int Doc = {n}; Box In = Box<>; int N = 1; }}"
        )
    };
    let project = sides(&text(1), &text(2));
    let run = project.run("--diff a.td b.td --ignore-field D*");
    assert!(run.stderr.contains("These fields are left out: D*"), "{}", run.stderr);
    assert_eq!(run.output(), "");

    project.write("b.td", &text(2).replace("N = 1", "N = 2"));
    for format in ["text", "markdown", "json"] {
        let report = project
            .run(&format!("--diff a.td b.td --ignore-field Doc --format {format}"))
            .differences();
        assert!(
            report.contains("These fields are left out: Doc") && !report.contains("In.Doc"),
            "{report}"
        );
    }
}
