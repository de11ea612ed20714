//! `--diff` with `--print-patterns` and with `--lint`.

use expect_test::expect;

use crate::Run;
use crate::diff::sides;
use crate::diff_order::MACHINE;

fn diff(old: &str, new: &str, flags: &str) -> Run {
    sides(&format!("{MACHINE}{old}"), &format!("{MACHINE}{new}"))
        .run(&format!("--diff a.td b.td {flags}"))
}

fn add(name: &str, asm: &str, pattern: &str) -> String {
    format!("def {name} : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), \"{asm}\", [{pattern}]>;\n")
}

const OWN: &str = "(set GPR:$d, (add GPR:$a, GPR:$b))";

#[test]
fn moving_a_pattern_into_its_instruction_is_no_change() {
    let old = add("ADD", "add $d, $a, $b", "") + "def : Pat<(add i32:$x, i32:$y), (ADD $x, $y)>;";
    let run = diff(&old, &add("ADD", "add $d, $a, $b", OWN), "--print-patterns");
    assert!(run.stderr.contains("The sources changed, and no pattern did"), "{}", run.stderr);
    assert_eq!(run.output(), "");
}

#[test]
fn a_pattern_is_compared_by_the_assembly_that_it_selects() {
    let old = add("ADD", "add $d, $a, $b", OWN);
    expect![[r#"
        Patterns: 0 changed, 0 added, 0 removed, 1 with the same assembly, 0 the same
        --- a.td
        +++ b.td

        1 pattern: other instructions, but the same assembly
          (ADD:i32 $0, $1) -> (PLUS:i32 $0, $1)
    "#]]
    .assert_eq(&diff(&old, &add("PLUS", "add $d, $a, $b", OWN), "--print-patterns").differences());
    expect![[r#"
        Patterns: 1 changed, 0 added, 0 removed, 0 the same
        --- a.td
        +++ b.td

        1 pattern: assembly
          at b.td:5  def ADD : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "add $d, $b, $a", [(set GPR:$d, (add GPR:$a, GPR:$b))]>;
          assembly:
        -   add $out0, $0, $1
        +   add $out0, $1, $0
          in (add:i32 $0:i32, $1:i32)
    "#]].assert_eq(
        &diff(&old, &add("ADD", "add $d, $b, $a", OWN), "--print-patterns").differences(),
    );
    let json = diff(&old, "", "--print-patterns --format json").differences();
    let removed = &json.parse::<serde_json::Value>().unwrap()["patterns"][0];
    assert_eq!([&removed["kind"], &removed["old"]["assembly"]], ["removed", "add $out0, $0, $1"]);
}

const NUMBERED: &str = r#"include "tdgen/Intrinsics.td"
class Since<int version> : Predicate<"self.version() >= " # version>;
class Below<int limit> : ImmLeaf<i32, "imm < " # limit>;
def int_mix : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty], [IntrNoMem]>;
def : Pat<(int_mix GPR:$a, Below<8>:$b), (FAST $a, $b)>, Requires<[Since<3>]>;
"#;

#[test]
fn intrinsics_and_predicates_go_by_name() {
    let project = sides(&format!("{MACHINE}{NUMBERED}"), "");
    let listing = project.run("a.td --print-patterns").output();
    let comment = listing.lines().next().unwrap();
    assert!(
        comment.contains(" if Since<3>; 1 is int_mix; ") && comment.ends_with(" is Below<8>"),
        "{listing}"
    );

    let earlier = "def int_first : Intrinsic<[], []>; defvar unused = Since<1>;\ndef int_mix";
    assert_eq!(
        diff(NUMBERED, &NUMBERED.replace("def int_mix", earlier), "--print-patterns").output(),
        ""
    );
    for (from, to, shown) in [
        ("Since<3>", "Since<4>", "+   Since<4>"),
        ("Below<8>", "Below<9>", "<<Below<9>>>"),
        (">= ", "> ", "self.version() > 3"),
    ] {
        let report = diff(NUMBERED, &NUMBERED.replace(from, to), "--print-patterns").differences();
        assert!(report.starts_with("Patterns: 1 changed") && report.contains(shown), "{report}");
    }
}

#[test]
fn filters_choose_patterns() {
    let patterns = add("ADD", "add", OWN)
        + "def Twice : Pat<(shl GPR:$a, (i32 1)), (ADD $a, $a)>;
        def : Pat<(ineg GPR:$a), (SLOW $a, $a)>;";
    let project = sides(&format!("{MACHINE}{patterns}"), MACHINE);
    for (filter, numbers) in [
        ("--node shl", "0"),
        ("--node s*,add", "012"),
        ("--node ineg", "1"),
        ("--name ADD", "02"),
        ("--class Pattern --name Tw*", "0"),
        ("--at a.td:7", "1"),
        ("--uses SLOW", "1"),
    ] {
        let listing = project.run(&format!("a.td --print-patterns {filter}")).output();
        let shown: String =
            listing.lines().filter_map(|line| line.strip_prefix("// ")?.get(..1)).collect();
        assert_eq!(shown, numbers, "{filter}");
        let report =
            project.run(&format!("--diff a.td b.td --print-patterns {filter}")).differences();
        assert!(report.contains(&format!(" {} removed", numbers.len())), "{report}");
    }
    assert!(project.run("a.td --print-patterns --node shll").failure().contains("`shl`?"));
}

#[test]
fn a_diff_shows_only_new_warnings() {
    let pair = |node| {
        format!(
            "def : Pat<({node} GPR:$a, GPR:$b), (FAST $a, $b)>;\ndef : Pat<({node} GPR:$a, GPR:$b), (SLOW $a, $b)>;\n"
        )
    };
    let old = format!("class Old<int unused>;\n{}", pair("sub"));
    let moved = format!("\n\ndefvar early = Predicate<\"true\">;\n{old}");
    let report = diff(&old, &moved, "--lint --deny-warnings").differences();
    assert!(
        report.contains("The lints find nothing new.") && !report.contains("warning"),
        "{report}"
    );

    let new = format!("{}{old}", pair("shl"));
    let report = diff(&old, &new, "--lint").differences();
    assert!(
        report.contains("; 1 new warning\n") && report.contains("[dead-pattern]\n"),
        "{report}"
    );
    assert!(!report.contains("(sub") && !report.contains("Old"), "{report}");
    assert!(diff(&old, &new, "--lint --deny-warnings").trouble().contains("b.td:6"));
    assert!(!diff(&old, &new, "--lint --allow dead-pattern").differences().contains("warning"));

    // It is a difference even where no def changed.
    assert!(
        diff("", "class New;", "--lint").differences().contains("nothing uses the class `New`")
    );
}
