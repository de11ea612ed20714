//! A value does not depend on when its operands become known.

use tdgen_dsl::{Error, Loader};

const PREAMBLE: &str = "def op; def other; class Animal; class Cat : Animal; def Tom : Cat;";

/// The field `Out` of the def `X`, as a dump shows it.
fn out_of(text: &str) -> Result<String, Error> {
    let records = Loader::new().load_str("test.td", &format!("{PREAMBLE}\n{text}"))?;
    Ok(records.require_def("X")?.require_field("Out")?.value().to_string())
}

/// Tries each set of `operands` as template arguments and as fields, with the rest known at once.
/// An operand is written as in `int a = 1`.
#[track_caller]
fn assert_gives(operands: &[&str], ty: &str, expression: &str, wanted: &str) {
    for late_set in 0..1 << operands.len() {
        let (mut early, mut late) = (String::new(), Vec::new());
        for (index, &operand) in operands.iter().enumerate() {
            if late_set >> index & 1 == 1 {
                late.push(operand);
            } else {
                early += &format!("defvar {};", operand.split_once(' ').unwrap().1);
            }
        }
        let body = format!("bits<4> lane; bit flag; {ty} Out = {expression};");
        let parameters = [&late[..], &["bit spare = 0"]].concat().join(", ");
        let fields: String = late.iter().map(|operand| format!("{operand};")).collect();
        for text in [
            format!("{early} class C<{parameters}> {{ {body} }} def X : C;"),
            format!("{early} def X {{ {fields} {body} }}"),
        ] {
            let out = out_of(&text).unwrap_or_else(|error| panic!("{text}\n{error}"));
            assert_eq!(out, wanted, "{text}");
        }
    }
}

#[test]
fn dag_operators_wait() {
    let operands = ["dag d = (op 1:$a)", "int key = 0", r#"string name = "b""#];
    assert_gives(&operands, "dag", "!setdagname(d, key, name)", "(op 1:$b)");
    assert_gives(&operands, "dag", "!setdagopname(d, name)", "(op:$b 1:$a)");
    assert_gives(&operands, "dag", "!setdagarg(d, key, name)", r#"(op "b":$a)"#);
    assert_gives(&operands, "dag", "!dag(op, [key], [name])", "(op 0:$b)");
    let swapped = "!foreach(part, (op d), !subst(op, other, part))";
    assert_gives(&["dag d = (op Tom)"], "dag", swapped, "(other (other Tom))");
}

#[test]
fn a_record_may_have_more_classes_than_its_type() {
    let operands = ["Animal pet = Tom"];
    assert_gives(&operands, "Cat", "!getdagarg<Cat>((op pet), 0)", "Tom");
    assert_gives(&operands, "Cat", "!getdagop<Cat>((pet))", "Tom");
    assert_gives(&operands, "int", "!isa<Cat>(pet)", "1");
    assert_gives(&["list<Animal> pets = [Tom]"], "int", "!isa<list<Cat>>(pets)", "1");
}

#[test]
fn listremove_waits_for_the_elements_of_both_lists() {
    let operands = ["int a = 2", "int b = 3"];
    assert_gives(&operands, "list<int>", "!listremove([1, a, 3], [2, b])", "[1]");
    assert_gives(&["Animal pet = Tom"], "list<Animal>", "!listremove([Tom], [pet])", "[]");
}

#[test]
fn subst_compares_values_and_not_the_names_of_variables() {
    let operands = [r#"string old = "x""#, r#"string new = "y""#, r#"string text = "axa""#];
    assert_gives(&operands, "string", "!subst(old, new, text)", r#""aya""#);
    assert_gives(&operands, "string", "!subst(old, new, old)", r#""y""#);
}

#[test]
fn every_choice_keeps_open_bits_beside_a_number() {
    for (ty, arm, wanted) in [
        ("bits<3>", "{1, lane{3}, lane{0}}", "{ 1, lane{3}, lane{0} }"),
        ("bits<3>", "{1, ?, 0}", "{ 1, ?, 0 }"),
        ("bits<4>", "lane", "{ lane{3}, lane{2}, lane{1}, lane{0} }"),
        ("bits<1>", "flag", "{ flag }"),
    ] {
        for choice in [
            "!if(on, ARM, 1)",
            "!if(!not(on), 1, ARM)",
            "!cond(on : ARM, true : 1)",
            "!cond(!not(on) : 1, true : ARM)",
            "!switch(on, 1 : ARM, 1)",
            "!cond(on : !cond(on : ARM, true : 0), true : 1)",
            "!cond(on : !if(on, ARM, 0), true : 1)",
            "!if(on, !cond(on : ARM, true : 0), 1)",
            "!head(!cond(on : [ ARM ], true : [1]))",
            "!head(!listconcat([ !cond(on : ARM, true : 0) ], [1]))",
        ] {
            assert_gives(&["bit on = 1"], ty, &choice.replace("ARM", arm), wanted);
        }
    }
}

#[test]
fn open_bits_are_no_number_and_lose_no_bit() {
    for field in [
        "int Out = !cond(true : {1, ?}, true : 5);",
        "int Out = !add(!cond(true : lane, true : 5), 1);",
        "bits<3> Out = !cond(true : lane, true : 5);",
    ] {
        let error = out_of(&format!("def X {{ bits<4> lane; {field} }}")).unwrap_err();
        assert!(error.to_string().contains("cannot work out the field `Out`"), "{error}");
    }
    let known_late = "def X { bits<2> b = 3; dag Out = (op !cond(true : b, true : 5)); }";
    assert_eq!(out_of(known_late).unwrap(), "(op 3)");
}
