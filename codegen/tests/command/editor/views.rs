//! Symbols, folding, semantic tokens, formatting and the diff of unsaved edits.

use serde_json::{Value, json};

use super::client::apply;
use super::{Client, editing};
use crate::Project;

fn outline(symbols: &Value) -> String {
    let show = |symbol: &Value| match outline(&symbol["children"]) {
        inner if inner.is_empty() => symbol["name"].as_str().unwrap().to_owned(),
        inner => format!("{} ({inner})", symbol["name"].as_str().unwrap()),
    };
    symbols.as_array().unwrap().iter().map(show).collect::<Vec<_>>().join(", ")
}

#[test]
fn symbols_of_the_document_and_of_the_workspace() {
    let mut client = editing();
    let symbols =
        |client: &mut Client| outline(&client.about_document("documentSymbol", json!({})).unwrap());
    assert_eq!(symbols(&mut client), "ADD, SUB, NOP, ByName, foreach i (R#i)");
    client.open("include/base/formats.td");
    assert_eq!(symbols(&mut client), "Inst (Mnemonic, Size, Twin), Uses (Bytes), Alu (_rr, _ri)");
    let found = client.ask("workspace/symbol", json!({ "query": "sub_" })).unwrap();
    let show = |it: &Value| format!("{} {}", it["name"], client.show(&it["location"]));
    assert_eq!(
        Vec::from_iter(found.as_array().unwrap().iter().map(show)),
        ["\"SUB_ri\" insts.td:2: ", "\"SUB_rr\" insts.td:2: "]
    );
}

#[test]
fn folds_leave_the_closing_line_in_view() {
    let mut client = Client::start(Project::with(&[]));
    client.open_with(
        "a.td",
        "// One\n// two\n#ifndef A\nclass A {\n  int B;\n}\n#else\ndef C;\n#endif\n",
    );
    let folds = client.about_document("foldingRange", json!({})).unwrap();
    let lines = |fold: &Value| format!("{}-{}", fold["startLine"], fold["endLine"]);
    assert_eq!(
        Vec::from_iter(folds.as_array().unwrap().iter().map(lines)),
        ["0-1", "2-5", "3-4", "6-7"]
    );
}

#[test]
fn semantic_tokens_tell_names_apart() {
    let mut client = Client::start(Project::with(&[]));
    client.open_with("a.td", "class A<int n> { int F = n; } /* 🦀\n*/ def B : A<1>;");
    let tokens = client.about_document("semanticTokens/full", json!({})).unwrap();
    let (keyword, comment, number, class, def, field, parameter) = (0, 1, 3, 6, 8, 10, 11);
    let expected = [
        [0, 0, 5, keyword, 0],
        [0, 6, 1, class, 1],
        [0, 2, 3, keyword, 0],
        [0, 4, 1, parameter, 1],
        [0, 5, 3, keyword, 0],
        [0, 4, 1, field, 1],
        [0, 4, 1, parameter, 0],
        [0, 5, 5, comment, 0],
        [1, 0, 2, comment, 0],
        [0, 3, 3, keyword, 0],
        [0, 4, 1, def, 1],
        [0, 4, 1, class, 0],
        [0, 2, 1, number, 0],
    ];
    assert_eq!(tokens["data"], json!(expected.concat()));
}

#[test]
fn formatting_keeps_the_line_ends_and_leaves_a_broken_file() {
    let mut client = Client::start(Project::with(&[]));
    client.open_with("a.td", "def A{\r\nint B=1;\r\n}\r\ndef C ;");
    let edits = client.about_document("formatting", json!({})).unwrap();
    assert_eq!(apply(client.text.clone(), &edits), "def A {\r\n  int B = 1;\r\n}\r\ndef C;\r\n");
    let range =
        json!({ "start": { "line": 1, "character": 0 }, "end": { "line": 2, "character": 0 } });
    let edits = client.about_document("rangeFormatting", json!({ "range": range })).unwrap();
    assert_eq!(apply(client.text.clone(), &edits), "def A{\r\n  int B = 1;\r\n}\r\ndef C ;");
    client.append(" def");
    assert_eq!(client.about_document("formatting", json!({})), Ok(Value::Null));
}

#[test]
fn a_command_shows_what_the_unsaved_edit_does() {
    let mut client = editing();
    let whole = json!({ "range": { "start": { "line": 0, "character": 0 }, "end": { "line": 9, "character": 0 } } });
    assert_eq!(client.about_document("codeAction", whole.clone()), Ok(json!([])));
    client.replace("size = 2", "size = 3");
    let command = client.about_document("codeAction", whole).unwrap()[0]["command"].clone();
    let report = client.ask("workspace/executeCommand", command.clone()).unwrap();
    assert!(report.as_str().unwrap().contains("Size: 2 -> 3"), "{report}");
    assert_eq!(client.notices.last().unwrap()["params"]["message"], report);
    client.replace("size = 3", "2");
    assert_eq!(
        client.ask("workspace/executeCommand", command),
        Ok(json!("The unsaved edits change no record."))
    );
}
