//! Definition, references and hover.

use expect_test::expect;
use serde_json::json;

use super::{Client, editing, machine};
use crate::Project;

fn places(client: &mut Client, feature: &str, place: &str) -> Vec<String> {
    let found =
        client.at(feature, place, json!({ "context": { "includeDeclaration": false } })).unwrap();
    found.as_array().unwrap().iter().map(|location| client.show(location)).collect()
}

fn hover(client: &mut Client, place: &str) -> String {
    client.at("hover", place, json!({})).unwrap()["contents"]["value"].as_str().unwrap().to_owned()
        + "\n"
}

#[test]
fn each_kind_of_name_leads_to_its_declaration() {
    let mut client = editing();
    let mut definition = |place| places(&mut client, "definition", place);
    assert_eq!(definition("SUB : A¦lu"), ["formats.td:8: Alu"]);
    assert_eq!(definition("NOP : Inst¦"), ["formats.td:2: Inst"]);
    assert_eq!(definition("¦size = 2"), ["formats.td:2: size"]);
    assert_eq!(definition("let ¦Twin"), ["formats.td:5: Twin"]);
    assert_eq!(definition("# ¦i>"), ["insts.td:5: i"]);
    assert_eq!(definition("¦ADD_rr"), ["insts.td:1: ADD", "formats.td:9: _rr"]);
    assert_eq!(definition("\"ADD¦_ri"), ["insts.td:1: ADD", "formats.td:11: _ri"]);
    client.open("m/m.td");
    assert_eq!(places(&mut client, "definition", "base/¦formats"), ["formats.td:1: "]);
}

#[test]
fn the_innermost_declaration_wins() {
    let mut client = Client::start(Project::with(&[]));
    let text = "defvar x = 1;\nclass A<int x> { int P = x;\nlist<int> Q = !foreach(y, [x],\ny); }\n\
                foreach x = [2] in def B { int R = x; }\ndef C { int S = x; }";
    client.open_with("a.td", text);
    for (place, line) in
        [("P = ¦x", "2: x"), ("¦y);", "3: y"), ("R = ¦x", "5: x"), ("S = ¦x", "1: x")]
    {
        assert_eq!(places(&mut client, "definition", place), [format!("a.td:{line}")]);
    }
}

#[test]
fn names_are_found_in_a_broken_file() {
    let mut client = editing();
    client.append("class Late<Inst first> : Inst<\"l\"> { int A = !add(first.Size, Size, NOP \nclass Later;\ndef : Later \"");
    let mut definition = |place| places(&mut client, "definition", place);
    assert_eq!(definition("SUB : ¦Alu"), ["formats.td:8: Alu"]);
    assert_eq!(definition("¦Inst<\"l"), ["formats.td:2: Inst"]);
    assert_eq!(definition("¦first.Size"), ["insts.td:7: first"]);
    assert_eq!(definition("first.¦Size"), ["formats.td:4: Size"]);
    assert_eq!(definition(", ¦Size"), ["formats.td:4: Size"]);
    assert_eq!(definition(", ¦NOP"), ["insts.td:3: NOP"]);
}

#[test]
fn the_prelude_opens_like_any_file() {
    let text = "include \"tdgen/Target.td\"\ndef R0 : Register<\"r0\">;";
    let mut client = Client::start(Project::with(&[("a.td", text)]));
    client.open("a.td");
    let found = client.at("definition", "¦Register", json!({})).unwrap()[0].clone();
    assert!(client.show(&found).ends_with(": Register"));
    let uri = found["uri"].as_str().unwrap();
    client.open_with(uri, &client.text_of(uri));
    assert!(
        places(&mut client, "references", "class ¦Register<")
            .contains(&"a.td:2: Register".to_owned())
    );
    assert_eq!(client.errors(), [""; 0]);
}

#[test]
fn references_reach_pasted_names_and_other_roots() {
    let project = machine();
    project.write("n/n.td", "include \"base/formats.td\"\ndef N : Inst<\"n\"> { let Size = 1; }\nclass Own { int Size = 2; }");
    let mut client = Client::start(project);
    client.open("m/insts.td");
    assert_eq!(
        places(&mut client, "references", "defm ¦ADD"),
        ["insts.td:3: ADD_rr", "insts.td:4: ADD_ri"]
    );
    client.open("include/base/formats.td");
    assert_eq!(
        places(&mut client, "references", "def ¦_ri"),
        ["insts.td:4: ADD_ri", "m.td:3: SUB_ri"]
    );
    assert_eq!(
        places(&mut client, "references", "int ¦Size"),
        ["formats.td:7: Size", "formats.td:10: Size", "n.td:2: Size"]
    );
}

#[test]
fn hover_shows_what_a_statement_makes() {
    let mut client = editing();
    expect![[r#"
        Makes 2 records:

        ```tablegen
        def SUB_rr : Inst;
        def SUB_ri : Inst;
        ```
    "#]]
    .assert_eq(&hover(&mut client, "defm ¦SUB"));
    expect![[r#"
        Makes 2 records:

        ```tablegen
        def R0 : Inst;
        def R1 : Inst;
        ```
    "#]]
    .assert_eq(&hover(&mut client, "¦foreach"));
    expect![[r#"
        ```tablegen
        def NOP : Inst {
          string Mnemonic = "nop";
          int Size = 2;
          Inst Twin = ADD_rr;
        }
        ```
    "#]]
    .assert_eq(&hover(&mut client, "def ¦NOP"));
}

#[test]
fn hover_shows_a_class_and_the_let_that_won() {
    let mut client = editing();
    expect![[r#"
        ```tablegen
        // formats.td:2
        class Inst<string mnemonic, int size = 4>
        ```

        ```text
        One instruction.
        ```
    "#]]
    .assert_eq(&hover(&mut client, "NOP : ¦Inst"));
    client.append(
        "let Size = 6 in {\n  def A : Inst<\"a\">;\n  def B : Inst<\"b\"> { let Size = 7; }\n}\n",
    );
    expect![[r#"
        ```tablegen
        // formats.td:4
        int Size = size;
        ```

        ```text
        In bytes.
        ```

        ```tablegen
        A.Size = 6
          // set at insts.td:7: let Size = 6 in {
        B.Size = 7
          // set at insts.td:9: def B : Inst<"b"> { let Size = 7; }
        ```
    "#]]
    .assert_eq(&hover(&mut client, "¦Size = 6"));
}

#[test]
fn hover_draws_an_encoding_and_keeps_text_as_text() {
    let mut client = Client::start(Project::with(&[]));
    let text = "/// ``` [link](x)\ndef MOV { bits<3> rd; bits<8> Inst = { 1, 0, 1, 1, 0, rd }; }";
    client.open_with("a.td", text);
    expect![[r#"
        ```text
            7   3   2 0
          ┌───────┬─────┐
          │ 10110 │ rd  │
          └───────┴─────┘
        ```

        ```tablegen
        def MOV {
          bits<8> Inst = { 1, 0, 1, 1, 0, rd{2}, rd{1}, rd{0} };
          // and 1 other field
        }
        ```

        ````text
        ``` [link](x)
        ````
    "#]]
    .assert_eq(&hover(&mut client, "¦MOV"));
}
