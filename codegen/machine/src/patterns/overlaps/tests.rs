//! Holds both searches against a look at every pair, on random patterns about one node.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::ops::ControlFlow;

use super::exclusion::Exclusions;
use super::facts::Facts;
use super::{Overlaps, Tie, cases};
use crate::Patterns;
use crate::patterns::lower::Selection;
use crate::patterns::normal_form::Action;

const MACHINE: &str = r#"
    include "tdgen/Target.td"
    def R0 : Register<"r0">;
    def GPR : RegisterClass<"M", [i32], 32, (add R0)>;
    let mayLoad = true in foreach n = 0...2 in def OP # n : Inst<(outs GPR:$d), (ins GPR:$a), "op">;
    class Leaf<int n> : PatLeaf<(i32 imm), "dag.use_count(node) == " # n>;
    class Load<list<int> spaces> : LoadFrag<load> {
      let AddressSpaces = spaces;
    }
"#;

const OPERANDS: [&str; 12] = [
    "1",
    "2",
    "3",
    "(i32 imm)",
    "(i32 srcvalue)",
    "(Leaf<1>)",
    "(Leaf<2>)",
    "(Load<[1]> (i32 srcvalue))",
    "(Load<[2]> (i32 srcvalue))",
    "(Load<[1, 2]> (i32 srcvalue))",
    "(Load<[2, 3]> (i32 srcvalue))",
    "GPR:$a",
];

const CONDITIONS: [&str; 10] = [
    "self.a()",
    "!self.a()",
    "self.a() || self.b()",
    "!(self.a() || self.b())",
    "self.version() == 1",
    "self.version() == 2",
    "self.version() != 2",
    "self.version() >= 2",
    "self.family() == Family::Old",
    "self.family() == Family::New",
];

fn listed_conditions(random: &mut fastrand::Rng) -> Vec<String> {
    let count = random.usize(..3);
    (0..count).map(|_| CONDITIONS[random.usize(..CONDITIONS.len())].to_owned()).collect()
}

/// Mostly narrow ranges, so that only a threshold tells them apart.
fn range_conditions(random: &mut fastrand::Rng) -> Vec<String> {
    let (low, other) = (random.i32(-20..20), random.i32(-20..20));
    let range = format!("self.version() >= {low} && self.version() <= {}", low + random.i32(0..4));
    let condition = match random.usize(..8) {
        0 => format!("self.version() < {low}"),
        1 => format!("self.version() > {low}"),
        2 => format!("!({range})"),
        3 => format!("({range}) || self.version() == {other}"),
        4 => format!("({range}) || self.a() && self.size() > {other}"),
        _ => range,
    };
    vec![condition]
}

fn description(
    random: &mut fastrand::Rng,
    operands: &[&str],
    conditions: fn(&mut fastrand::Rng) -> Vec<String>,
) -> String {
    let mut text = MACHINE.to_owned();
    for _ in 0..150 {
        let [left, right] = [(); 2].map(|()| operands[random.usize(..operands.len())]);
        let predicate = |condition: &String| format!("Predicate<{condition:?}>");
        let predicates = conditions(random).iter().map(predicate).collect::<Vec<_>>().join(", ");
        let result = random.usize(..3);
        writeln!(
            text,
            "let Predicates = [{predicates}]<Predicate> in
             def : Pat<(sub GPR:$a, (sub {left}, {right})), (OP{result} $a)>;"
        )
        .unwrap();
    }
    text
}

fn hides(facts: &Facts<'_, '_>, earlier: usize, later: usize) -> bool {
    let (first, second) = (&facts.selection.forms[earlier], &facts.selection.forms[later]);
    let is_implied = |action: &Action| match action {
        Action::Hook(..) => second.actions.contains(action),
        Action::Same(..) | Action::Check(..) => first.actions == second.actions,
        _ => true,
    };
    first.tests.iter().all(|test| facts.of_form[later].contains(test))
        && first.actions.iter().all(is_implied)
}

#[test]
fn finds_what_a_look_at_every_pair_does() {
    compare_with_every_pair(|random| description(random, &OPERANDS, listed_conditions));
}

#[test]
fn finds_the_same_among_ranges() {
    compare_with_every_pair(|random| description(random, &["(i32 imm)"], range_conditions));
}

fn compare_with_every_pair(description: fn(&mut fastrand::Rng) -> String) {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..6 {
        let records = tdgen::loader().load_str("random.td", &description(&mut random)).unwrap();
        let compiled = Patterns::compile(&records).unwrap().0;
        let selection = Selection::new(&compiled).unwrap();
        let overlaps = Overlaps::find(&compiled, &selection);
        let (facts, forms) = (&overlaps.facts, &selection.forms);
        let mut exclusions = Exclusions::new(&compiled.vocabulary.isa);
        let predicates = |form| facts.predicates(form);
        let result = |form: usize| (forms[form].outcome, &forms[form].actions);

        let (mut hidden_by, mut expected) = (vec![None; forms.len()], BTreeSet::new());
        for later in 0..forms.len() {
            for earlier in 0..later {
                if facts.def(earlier) == facts.def(later)
                    || facts.exclude_one_another(earlier, later)
                {
                    continue;
                }
                if hides(facts, earlier, later) {
                    hidden_by[later].get_or_insert(earlier);
                }
                if hidden_by[earlier].is_none()
                    && facts.rule(earlier).rank == facts.rule(later).rank
                    && result(earlier) != result(later)
                    && exclusions.can_hold_together(predicates(earlier), predicates(later))
                {
                    expected.insert((earlier, later));
                }
            }
        }
        assert!(expected.len() > 50 && hidden_by.iter().flatten().count() > 10);
        assert_eq!(overlaps.hidden_by, hidden_by);
        let mut case_counts = vec![0; forms.len()];
        for case in cases::of_all_forms(facts, &mut exclusions) {
            case_counts[case.form] += 1;
        }
        let mut visits = BTreeMap::new();
        overlaps.visit_ties(&mut |Tie { winner, loser }| {
            let count = visits.entry((winner, loser)).or_insert(0);
            *count += 1;
            assert!(*count <= case_counts[winner] * case_counts[loser]);
            ControlFlow::Continue(())
        });
        assert_eq!(BTreeSet::from_iter(visits.into_keys()), expected);
    }
}
