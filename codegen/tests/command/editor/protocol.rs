//! What must not end the server, and what must.

use fastrand::Rng;
use serde_json::{Value, json};

use super::client::position;
use super::{FORMATS, INSTS, editing};

#[test]
fn bad_messages_are_passed_over() {
    let mut client = editing();
    for body in
        ["", "{", "[]", "{\"id\": {}}", "{\"method\": \"textDocument/didChange\", \"params\": 7}"]
    {
        client.send(body);
    }
    client.send_bytes(b"\xFF\xFE no header\r\n\r\n{}");
    client.send_bytes(b"Content-Length: 99999999999999\r\n\r\n");
    assert!(client.ask("no/such", json!({})).unwrap_err().contains("no/such"));
    assert!(client.about_document("hover", json!({ "position": "here" })).is_err());
    assert!(
        client
            .ask("textDocument/hover", json!({ "textDocument": { "uri": "file:///x" } }))
            .is_err()
    );
    let far = json!({ "position": { "line": 4_000_000_000_u32, "character": 4_000_000_000_u32 } });
    assert_eq!(client.about_document("hover", far), Ok(Value::Null));
    client.replace("Alu", "Alv");
    assert_eq!(client.errors().len(), 1);
}

#[test]
fn a_runaway_input_is_an_error_and_the_next_edit_cancels_it() {
    let mut client = editing();
    let endless = "class R<int n> { int V = R<!add(n, 1)>.V; } def : R<0>;";
    client.append(endless);
    assert!(client.errors()[0].contains("the limit is"), "{:?}", client.errors());
    let slow =
        "foreach a = 0...2999 in foreach b = 0...2999 in assert !size(!range(!add(a, b))), \"\";";
    client.replace(endless, slow);
    // Not even choosing the root of another file waits for it.
    client.open("include/base/formats.td");
    client.open_with("m/insts.td", slow);
    client.edit(0..slow.len(), INSTS);
    assert_eq!(client.errors(), [""; 0]);
}

#[test]
fn no_request_fails_anywhere_in_broken_text() {
    let (mut random, mut client) = (Rng::with_seed(2), editing());
    client.open("include/base/formats.td");
    let pieces = [
        "",
        "<",
        ">",
        "{",
        "}",
        "(",
        ")",
        "[",
        "\"",
        "/*",
        ".",
        "!",
        "é",
        "\n#ifdef A\n",
        " def ",
        " in ",
        ",",
    ];
    for round in 0..120 {
        if round % 4 == 0 {
            client.edit(0..client.text.len(), FORMATS);
        }
        let places: Vec<_> = client.text.char_indices().map(|(at, _)| at).collect();
        let at = random.usize(..places.len() - 9);
        client
            .edit(places[at]..places[at + random.usize(..9)], pieces[random.usize(..pieces.len())]);
        let places: Vec<_> = client.text.char_indices().map(|(at, _)| at).collect();
        let at = position(&client.text, places[(at + random.usize(..20)).min(places.len() - 1)]);
        let params = json!({ "position": at, "range": { "start": at, "end": at } });
        for feature in [
            "completion",
            "definition",
            "documentSymbol",
            "foldingRange",
            "hover",
            "inlayHint",
            "rangeFormatting",
            "references",
            "semanticTokens/full",
            "signatureHelp",
        ] {
            let answer = client.about_document(feature, params.clone());
            assert!(answer.is_ok(), "{feature} at {at}: {answer:?}\n{}", client.text);
        }
    }
}

#[test]
fn the_exit_status_tells_whether_it_was_shut_down() {
    for (shuts_down, status) in [(true, 0), (false, 1)] {
        let mut client = editing();
        if shuts_down {
            client.ask("shutdown", Value::Null).unwrap();
        }
        client.tell("exit", Value::Null);
        assert_eq!(client.server.wait().unwrap().code(), Some(status));
    }
}
