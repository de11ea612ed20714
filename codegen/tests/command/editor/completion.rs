//! Completion, signature help and hints.

use serde_json::json;

use super::client::position;
use super::editing;

/// What is offered after `typed` is added to `insts.td`.
fn offers(typed: &str) -> Vec<String> {
    let mut client = editing();
    client.append(typed);
    let list = client.at("completion", typed, json!({})).unwrap();
    list["items"]
        .as_array()
        .unwrap()
        .iter()
        .map(|item| item["label"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn each_place_gets_its_own_kind_of_name() {
    assert_eq!(offers("def X : ¦"), ["Uses", "Inst"]);
    assert_eq!(offers("defm X : ¦"), ["Alu"]);
    assert_eq!(offers("defm X : Alu<\"x\">, us¦"), ["Uses"]);
    assert_eq!(offers("def X : Inst<\"x\"> { int Own; let ¦"), ["Own", "Mnemonic", "Size", "Twin"]);
    assert_eq!(offers("let Size = 1, Tw¦"), ["Twin"]);
    assert_eq!(offers("def X : Uses<SUB¦"), ["SUB_rr", "SUB_ri"]);
    assert_eq!(offers("def X : Inst<\"x\", si¦"), ["size = ", "Size"]);
    assert_eq!(offers("class X<list<Us¦"), ["Uses"]);
    assert_eq!(offers("multic¦"), ["multiclass"]);
    assert_eq!(offers("defvar x = !listc¦"), ["listconcat"]);
}

#[test]
fn locals_are_offered_while_they_are_in_scope() {
    let open = "multiclass M<int zeta> { defvar zebra = 1; foreach zed = [1] in def _x { int zest = !foreach(zen, ";
    assert_eq!(offers(&format!("{open}[1], ze¦")), ["zen", "zest", "zed", "zebra", "zeta"]);
    assert_eq!(offers(&format!("{open}[1], zen)[0]; }} def _y {{ int A = ze¦")), ["zebra", "zeta"]);
}

#[test]
fn a_dot_offers_the_fields_of_what_is_before_it() {
    let fields = ["Mnemonic", "Size", "Twin"];
    for start in ["NOP", "NOP.Twin", "!cast<Inst>(\"A\")", "Inst<\"a\">", "all[0]"] {
        assert_eq!(
            offers(&format!("class X<list<Inst> all> {{ int A = {start}.¦")),
            fields,
            "{start}"
        );
    }
}

#[test]
fn nothing_is_offered_for_new_names_or_in_text() {
    for typed in ["def A¦", "class X<int s¦", "// In¦", "defvar s = \"In¦", "defvar d = (NOP $s¦"]
    {
        assert_eq!(offers(typed), [""; 0], "{typed}");
    }
}

#[test]
fn an_include_gets_files_and_folders() {
    assert_eq!(offers("include \"¦"), ["base/", "llvm/", "m.td", "tdgen/"]);
    assert_eq!(offers("include \"base/¦"), ["formats.td"]);
    assert_eq!(offers("include \"tdgen/Val¦"), ["ValueTypes.td"]);
}

#[test]
fn signature_help_marks_the_argument() {
    let inst = "Inst<string mnemonic, int size = 4>";
    for (typed, label, active) in [
        ("def X : Inst<¦", inst, 0),
        ("def X : Inst<!strconcat(\"a\", \"b\"), ¦", inst, 1),
        ("def X : Inst<size = ¦", inst, 1),
        ("defm X : Alu<!if(1, ¦", "!if(test, if_true, if_false)", 1),
    ] {
        let mut client = editing();
        client.append(typed);
        let help = client.at("signatureHelp", typed, json!({})).unwrap();
        assert_eq!(
            (&help["signatures"][0]["label"], &help["activeParameter"]),
            (&json!(label), &json!(active))
        );
    }
}

#[test]
fn hints_name_the_positional_arguments() {
    let mut client = editing();
    let range = json!({ "start": position(&client.text, client.text.find("defm SUB").unwrap()), "end": { "line": 3, "character": 0 } });
    let hints = client.about_document("inlayHint", json!({ "range": range })).unwrap();
    let shown = |hint: &serde_json::Value| {
        format!("{}:{} {}", hint["position"]["line"], hint["position"]["character"], hint["label"])
    };
    assert_eq!(
        Vec::from_iter(hints.as_array().unwrap().iter().map(shown)),
        ["1:15 \"mnemonic =\"", "2:15 \"mnemonic =\""]
    );
}

#[test]
fn a_variable_has_the_fields_of_its_value_even_if_its_statement_does_not_parse() {
    for typed in [
        "foreach r = [NOP] in { def X#r : Uses<r.¦",
        "multiclass M<Inst z> { defvar w = z.Twin; def a : Uses<w.¦",
        "defvar sizes = !foreach(e, [NOP], e.¦",
    ] {
        assert_eq!(offers(typed), ["Mnemonic", "Size", "Twin"], "{typed}");
    }
}
