//! `--gen-legalizer`.

use tdgen_compiled_tests::rules::Predicate;
use tdgen_compiled_tests::rules::legalizer::{Action, COMBINES, RULES, Rule};

fn find(has_halves: bool, operation: &str, result: &str, source: &str) -> Option<&'static Rule> {
    let holds = |name: &str| name == "HasHalves" && has_halves;
    let enabled = RULES.iter().filter(|rule| rule.scope.is_enabled(holds));
    Rule::find(enabled, operation, result, source)
}

#[test]
fn operation_types_and_predicates_pick_the_rule() {
    let name = |has_halves, operation, result, source| {
        find(has_halves, operation, result, source).map(|rule| rule.scope.name)
    };
    assert_eq!(name(true, "fadd", "f16", "f16"), Some("Native"));
    assert_eq!(name(false, "fadd", "f16", "f16"), Some("Otherwise"));
    assert_eq!(name(false, "fmul", "v2f64", "v2f64"), Some("Lanes"));
    assert_eq!(name(true, "fmul", "v2f64", "v2f64"), None);
    assert_eq!(name(true, "fadd", "v4f16", "v4f16"), Some("Split"));
    assert_eq!(name(true, "fpround", "f16", "f32"), Some("FromFloat"));
    let call = find(true, "fpround", "f16", "f64").unwrap();
    assert_eq!(call.scope.file, "legalizer.td");
    assert!(matches!(
        call.action,
        Action::Libcall { callee: "narrow", approximate: "fast \"narrow\"" }
    ));
}

#[test]
fn steps_have_their_types() {
    let Action::Expand([case]) = find(true, "fabs", "f64", "f64").unwrap().action else { panic!() };
    assert_eq!(
        format!("{:?}", case.steps),
        "[Named(2, Node(\"two results\", [Value(0), Named(\"i1\")], [Value(1)])), \
         Node(\"select\", [Value(0)], [Result(1, Value(2)), Value(2), Float(-inf, Value(0))])]"
    );
}

#[test]
fn combines_keep_their_order_and_their_guards() {
    let stages = COMBINES.iter().map(|combine| (combine.scope.name, combine.after_legalizing));
    assert!(stages.eq([("Second", false), ("First", true)]));
    assert_eq!(
        format!("{:?}", COMBINES[0].rewrite.source),
        r#"Guarded("nsz", Commutative("fadd", [Typed("f32", Value(1)), Float(0.0, Value(0))]))"#
    );
}

#[test]
fn an_anonymous_predicate_has_the_name_of_its_variant() {
    let scope = RULES.iter().find(|rule| rule.scope.name == "Anonymous").unwrap().scope;
    assert_eq!(scope.requires, [Predicate::AllOfSine.name()]);
    assert_eq!(scope.unless, [Predicate::_1Gt2.name()]);
}
