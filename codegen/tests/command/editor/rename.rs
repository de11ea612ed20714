//! Rename, and its refusals.

use std::collections::BTreeMap;

use serde_json::json;

use super::{Client, FORMATS, INSTS, editing, machine};
use crate::Project;

fn rename(client: &mut Client, place: &str, new: &str) -> Result<BTreeMap<String, String>, String> {
    client.at("rename", place, json!({ "newName": new })).map(|edit| client.edited(&edit))
}

/// In a file of its own.
fn renamed(text: &str, new: &str) -> Result<String, String> {
    let mut client = Client::start(Project::with(&[]));
    client.open_with("a.td", &text.replace('¦', ""));
    rename(&mut client, text, new).map(|files| files["a.td"].clone())
}

#[track_caller]
fn assert_refused(text: &str, new: &str, reason: &str) {
    let refusal = renamed(text, new).unwrap_err();
    assert!(refusal.contains(reason), "{refusal}");
}

#[test]
fn a_class_is_renamed_in_every_root() {
    let project = machine();
    project.write(
        "n/n.td",
        "include \"base/formats.td\"\r\n/* é */ def N : Uses<Inst<\"Uses\">>;\r\n",
    );
    let mut client = Client::start(project);
    client.open("m/insts.td");
    let files = rename(&mut client, "¦Uses", "Needs").unwrap();
    assert_eq!(files["include/base/formats.td"], FORMATS.replace("Uses", "Needs"));
    assert_eq!(files["m/insts.td"], INSTS.replace("Uses", "Needs"));
    assert_eq!(
        files["n/n.td"],
        "include \"base/formats.td\"\r\n/* é */ def N : Needs<Inst<\"Uses\">>;\r\n"
    );
    assert!(files["m/m.td"].contains("Needs<SUB_ri>"));
}

#[test]
fn a_piece_of_a_name_is_renamed_in_all_that_it_is_pasted_into() {
    let mut client = editing();
    assert_eq!(
        rename(&mut client, "defm ¦ADD", "PLUS").unwrap()["m/insts.td"],
        INSTS.replace("ADD", "PLUS")
    );
    let refusal = rename(&mut client, "¦ADD_rr", "X").unwrap_err();
    assert!(refusal.ends_with("at insts.td:1 or formats.td:9."), "{refusal}");
    client.open("include/base/formats.td");
    let files = rename(&mut client, "def ¦_ri", "_imm").unwrap();
    assert_eq!(files["m/insts.td"], INSTS.replace("_ri", "_imm"));
    assert!(files["m/m.td"].contains("SUB_imm"));
}

#[test]
fn only_what_means_the_same_is_renamed() {
    let text = "class A<int ¦n> { int N = n; } class B<int n> : A<n = n>;";
    assert_eq!(
        renamed(text, "m").unwrap(),
        "class A<int m> { int N = m; } class B<int n> : A<m = n>;"
    );
    let text = "class A { bits<2> ¦f; bits<2> G = f; } def B : A; def C { int f = 1; } let f = 2 in def D : A;";
    assert_eq!(
        renamed(text, "h").unwrap(),
        "class A { bits<2> h; bits<2> G = h; } def B : A; def C { int f = 1; } let h = 2 in def D : A;"
    );
    assert_eq!(
        renamed("def A; defvar v = [¦A]; class A;", "B").unwrap(),
        "def B; defvar v = [B]; class A;"
    );
}

#[test]
fn it_refuses_what_would_change_anything_else() {
    assert_refused("def ¦A; def B;", "B", "already defined");
    assert_refused("def ¦A;", "class", "cannot be a name");
    assert_refused("class N { string S = NAME; } def ¦A : N;", "B", "`A.S`, from \"A\" to \"B\"");
    assert_refused(
        "class N; def ¦AB : N; def C { bit E = !exists<N>(\"A\" # \"B\"); }",
        "X",
        "`C.E`",
    );
    assert_refused(
        "defvar g = 1; class Idle<int ¦p> { int V = !add(p, g); }",
        "g",
        "would then mean something else",
    );
    assert_refused(
        "def ops; def I { bits<2> ¦rd; dag D = (ops $rd); }",
        "dst",
        "the operand `$rd`",
    );
}

#[test]
fn it_refuses_where_it_cannot_be_sure() {
    assert_refused(
        "class ¦A;\n#ifdef OFF\ndef B : A;\n#endif",
        "C",
        "At a.td:3, `A` is not evaluated",
    );
    assert_refused("class ¦A; def B : Missing;", "C", "Mend the errors first");
    assert_refused(
        "include \"tdgen/ValueTypes.td\" class A<¦ValueType t> { ValueType T = t; }",
        "word",
        "outside the project",
    );
    let text = "class A { int ¦F; } class B { int F; } let F = 1 in { def : A; def : B; }";
    assert_refused(text, "G", "That would be an error");
}

#[test]
fn it_refuses_what_breaks_other_settings_other_roots_or_an_emitter() {
    let family = "class I; multiclass M { def _a : I; } defm X : M;\n#ifdef OFF\ndefm Q : M; defvar v = [Q_a, X_a];\n#endif";
    assert_refused(&family.replace("defm X", "defm ¦X"), "Z", "`X_a` is not evaluated");
    assert_refused(&family.replace("def _a", "def ¦_a"), "_b", "`Q_a` is not evaluated");
    assert_refused(
        "class A { int ¦x; } class B { int y; } class C : A, B;",
        "y",
        "which fields `C` has",
    );
    let toy = include_str!("../../../../examples/toy/toy.td");
    assert_refused(&toy.replacen("> Opcode", "> ¦Opcode", 1), "Opc", "has no field `Opcode`");

    let broken = "include \"h.td\" def Y { I i = !cast<I>(\"Foo\"); } def W : Missing;";
    let files = [
        ("h.td", "class I; def Foo : I;"),
        ("a.td", "include \"h.td\" defvar v = Foo;"),
        ("b.td", broken),
    ];
    let mut client = Client::start(Project::with(&files));
    client.open("a.td");
    assert!(rename(&mut client, "¦Foo", "Bar").unwrap_err().starts_with("b.td may use it"));
}
