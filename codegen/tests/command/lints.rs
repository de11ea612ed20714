//! Choosing lints, predicates that exclude one another, and what nothing uses.

use std::path::Path;

use crate::diff_order::MACHINE;
use crate::{Project, run_in};

/// The end of each warning: its lint.
fn lints(project: &Project, flags: &str) -> String {
    let run = project.run(&format!("a.td --error-format short {flags}"));
    let names =
        run.stderr.lines().filter_map(|line| Some(line.split_once(" [")?.1.split_once(']')?.0));
    let names = names.collect::<Vec<_>>().join(" ");
    assert_eq!(run.output(), "");
    names
}

#[test]
fn lints_are_chosen_by_name() {
    let text = format!(
        r#"{MACHINE}class Lonely; def P : Predicate<"self.p()">;
        def : Pat<(shl GPR:$a, GPR:$b), (FAST $a, $b)>;
        def : Pat<(shl GPR:$a, GPR:$b), (SLOW $a, $b)>;
        def : Pat<(sub GPR:$a, GPR:$b), (FAST $a, $b)>, Requires<[P]>;
        def : Pat<(sub GPR:$a, GPR:$b), (SLOW $a, $b)>;"#
    );
    let project = Project::with(&[("a.td", &text)]);
    assert_eq!(lints(&project, "--lint"), "pattern-order dead-pattern unused");
    assert_eq!(lints(&project, "--lint=unused,dead-pattern"), "dead-pattern unused");
    assert_eq!(lints(&project, "-lint=true --allow pattern-order,unused"), "dead-pattern");
    assert!(project.run("a.td --lint=dead").failure().contains("dead-pattern"));
    assert!(
        project
            .run("a.td --lint")
            .stderr
            .contains("it needs no predicate, and the other needs `P`")
    );
}

#[test]
fn patterns_whose_predicates_exclude_one_another_do_not_compete() {
    let code = |code| format!("Predicate<\"{code}\">");
    let features = |condition| format!("FeaturePredicate<{condition}>");
    let cases = [
        (code("self.a()"), code("!self.a()"), false),
        (code("self.a() && !(self.b() || self.c())"), code("self.c()"), false),
        (code("self.a() || self.b()"), code("!self.a()"), true),
        (code("!self.a() == self.b()"), code("self.a() == self.b()"), true),
        (code("self.v() >= 80"), code("self.v() < 70"), false),
        (code("self.v() == 3"), code("self.v() > 3"), false),
        (code("self.v() >= 70"), code("self.v() <= 70"), true),
        (code("self.g() == Gen::Nine"), code("self.g() == Gen::Ten"), false),
        (code("self.g() != Gen::Nine"), code("self.g() != Gen::Ten"), true),
        (code("self.f(self.a() && self.b())"), code("!self.a()"), true),
        (features("(all_of Wide)"), features("(none_of Base)"), false),
        (features("(all_of Base)"), features("(none_of Wide)"), true),
    ];
    let mut text = format!(
        r#"{MACHINE}def Base : SubtargetFeature<"base">; def Wide : SubtargetFeature<"wide", "", [Base]>;"#
    );
    let mut expected = Vec::new();
    for (index, (first, second, compete)) in cases.iter().enumerate() {
        for (instruction, predicate) in [("FAST", first), ("SLOW", second)] {
            text += &format!(
                "\ndef : Pat<(shl GPR:$a, (i32 {index})), ({instruction} $a, $a)>, Requires<[{predicate}]>;"
            );
        }
        expected.extend(compete.then(|| text.lines().count().to_string()));
    }
    let warnings = Project::with(&[("a.td", &text)]).run("a.td --lint --error-format short").stderr;
    assert_eq!(
        warnings.lines().map(|line| line.split(':').nth(1).unwrap()).collect::<Vec<_>>(),
        expected,
        "{warnings}"
    );
}

#[test]
fn what_nothing_uses_is_found() {
    let text = format!(
        r#"{MACHINE}include "shared.td"
        class Parent; class Heir : Parent; class Helper {{ int N = 1; }} class Named; // Heir
        multiclass Expanded {{ def _a {{ int N = Helper<>.N; string Class = "Named"; }} }}
        multiclass Never {{ def _b; }}
        defm X : Expanded;
        def used : PatLeaf<(imm)>; def spare : PatLeaf<(imm)>;
        foreach n = [1, 2] in def some # n : PatLeaf<(imm)>;
        foreach n = [1, 2] in def none # n : PatLeaf<(imm)>;
        def : Pat<(sub used:$a, !cast<PatLeaf>("so" # "me1"):$b), (FAST $a, $b)>;"#
    );
    let project = Project::with(&[
        ("a.td", &text),
        ("shared.td", "class ForB; class ForNobody;"),
        ("b.td", "include \"shared.td\" def : ForB;"),
        ("unrelated.td", "class Heir; def : Heir;"),
    ]);
    let warnings = project.run("a.td --lint=unused --error-format short").stderr;
    let names: Vec<_> = warnings.lines().map(|line| line.split('`').nth(1).unwrap()).collect();
    assert_eq!(names, ["Heir", "Never", "spare", "none1", "ForNobody"], "{warnings}");
}

#[test]
fn our_own_descriptions_pass() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for name in ["amdgpu", "common", "nvptx"] {
        run_in(&repository, &["--lint", "--deny-warnings", &format!("defs/{name}/{name}.td")], "")
            .output();
    }
}
