//! Errors as you type, and which root a file gets.

use fastrand::Rng;
use serde_json::json;

use super::{Client, INSTS, editing, machine};
use crate::Project;

const NONE: [&str; 0] = [];

#[test]
fn an_error_comes_and_goes_with_unsaved_text() {
    let mut client = editing();
    assert_eq!(client.errors(), NONE);
    client.replace("SUB : Alu", "SUB : Alv");
    assert_eq!(client.errors(), ["m/insts.td:1:11: unknown multiclass `Alv`"]);
    client.replace("Alv", "Alu");
    assert_eq!(client.errors(), NONE);
    assert_eq!(client.project.read("m/insts.td"), INSTS);
}

#[test]
fn an_edit_is_reported_in_the_files_that_it_breaks_until_it_is_thrown_away() {
    let mut client = editing();
    client.open("include/base/formats.td");
    client.replace("def _ri", "def _imm");
    assert_eq!(
        client.errors(),
        ["m/insts.td:3:18: there is no def `ADD_ri`", "m/m.td:2:16: unknown name `SUB_ri`"]
    );
    client.close();
    assert_eq!(client.errors(), NONE);
}

#[test]
fn an_error_inside_a_multiclass_shows_at_its_defm_too() {
    let project = machine();
    project.write("m/m.td", "multiclass Odd<int n> {\n  def _x { assert !eq(n, 1), \"even\"; }\n}\ninclude \"insts.td\"");
    let mut client = Client::start(project);
    client.open_with("m/insts.td", "\ndefm A : Odd<2>;");
    assert_eq!(
        client.errors(),
        ["m/insts.td:1:9: assertion failed: even", "m/m.td:1:18: assertion failed: even"]
    );
    let error = client.diagnostics("m/m.td").remove(0);
    let places = error["relatedInformation"].as_array().unwrap().iter();
    assert_eq!(
        Vec::from_iter(places.map(|it| client.show(&it["location"]))),
        ["m.td:2: _x", "insts.td:2: Odd"]
    );
}

#[test]
fn a_statement_that_runs_on_into_the_next_file_is_reported_where_it_is() {
    for unfinished in ["def Unfinished : ", "let Size = 1 in {\n"] {
        let mut client = editing();
        client.append(unfinished);
        assert!(client.errors()[0].starts_with("m/insts.td:6:"), "{:?}", client.errors());
    }
}

#[test]
fn a_suggestion_is_a_quick_fix() {
    let cases = [
        ("Alu<\"sub", "Alv<\"sub"),
        ("let Twin", "let Twim"),
        ("!cast", "!casy"),
        ("size =", "sise ="),
    ];
    for (right, wrong) in cases {
        let mut client = editing();
        client.replace(right, wrong);
        let range = client.diagnostics("m/insts.td")[0]["range"].clone();
        let actions = client.about_document("codeAction", json!({ "range": range })).unwrap();
        assert_eq!(client.edited(&actions[0]["edit"])["m/insts.td"], INSTS, "{actions}");
    }
}

#[test]
fn positions_count_utf16_units_whatever_the_line_ends() {
    let mut client = Client::start(Project::with(&[]));
    client.open_with(
        "é a.td",
        "\u{FEFF}/* 🦀é */ def A : Nope;\r\nclass B;\r\n/* 🦀 */ def C : B;\r\n",
    );
    assert_eq!(client.errors(), ["é a.td:0:19: unknown class `Nope`"]);
    client.replace(" : Nope", "");
    client.replace("C : B", "C : B, Nope");
    assert_eq!(client.errors(), ["é a.td:2:20: unknown class `Nope`"]);
    let found = client.at("definition", "C : ¦B", json!({})).unwrap();
    assert_eq!(client.show(&found[0]), "é a.td:2: B");
}

#[test]
fn lints_and_the_emitters_errors_follow_after_a_pause() {
    let mut client = Client::start(Project::with(&[]));
    let table = "include \"tdgen/SearchableTable.td\"\nclass Unused;\nclass Row { int Key = 1; }\ndef A : Row;\n\
                 def Rows : GenericTable { let FilterClass = \"Row\"; let Fields = [\"Kye\"]; }\n";
    client.open_with("table.td", table);
    client.wait_for_report("table.td", "Kye");
    client.replace("Kye", "Key");
    client.wait_for_report("table.td", "[unused]");
    assert_eq!(client.errors(), NONE);
}

#[test]
fn a_root_that_does_not_expand_gives_way_to_one_that_does() {
    let project = machine();
    project.write("include/base/stray.td", "include \"formats.td\" def A : Elsewhere;");
    let mut client = Client::start(project);
    client.open("include/base/formats.td");
    assert_eq!(client.errors(), NONE);
}

#[test]
fn the_settings_name_roots_and_macros() {
    let mut client = Client::start(Project::with(&[
        ("tdgen.toml", "[[root]]\nfile = \"a.td\"\ndefine = [\"WIDE\"]"),
        ("a.td", "#ifdef WIDE\nclass Wide;\n#endif\ninclude \"b.td\""),
        ("b.td", "def B : Wide;"),
    ]));
    client.open("b.td");
    assert_eq!(client.errors(), NONE);
    client.project.write("tdgen.toml", "roots = 1");
    client.tell("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert_eq!(client.errors(), ["b.td:0:8: unknown class `Wide`"]);
    assert!(client.notices[0]["params"]["message"].as_str().unwrap().contains("tdgen.toml:1"));
}

#[test]
fn a_new_include_finds_its_folder_and_a_new_file_its_root() {
    let mut client = Client::start(machine());
    client.open_with("m/new.td", "def MUL : Inst<\"mul\">;");
    assert_eq!(client.errors(), ["m/new.td:0:10: unknown class `Inst`"]);
    client.open("m/m.td");
    client.append("include \"new.td\"\n");
    client.wait_for_report("m/new.td", "\"diagnostics\":[]");

    client.open_with("other.td", "");
    client.append("include \"base/formats.td\"\ndef A : Inst<1>;");
    client.wait_for_report("other.td", "expected `string`");
}

#[test]
fn a_file_that_changes_on_disk_is_read_again() {
    let mut client = editing();
    client.settle();
    client.project.write("m/m.td", "include \"base/formats.td\" def NOP; include \"insts.td\"");
    client.tell("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert_eq!(client.errors(), ["m/insts.td:2:4: the def `NOP` is already defined"]);
}

#[test]
fn a_document_without_a_file_has_the_prelude() {
    let mut client = Client::start(Project::with(&[]));
    client.open_with("untitled:One", "include \"tdgen/ValueTypes.td\"\ndefvar a = [i32, i33];");
    assert_eq!(client.errors(), ["untitled:One:1:17: unknown name `i33`"]);
}

/// The records are compared by the language's own test of sessions.
#[test]
fn after_random_edits_the_errors_are_those_of_the_command() {
    let pieces = ["", " ", ";", "\n", "x", "<", "}", "\"", "def Z;", "_ri", "// é"];
    let (mut random, mut client) = (Rng::with_seed(1), editing());
    let (saved, mut seen) = (machine(), 0);
    for round in 0..150 {
        if round % 3 == 0 {
            client.edit(0..client.text.len(), INSTS);
        }
        let places: Vec<_> = client.text.char_indices().map(|(at, _)| at).collect();
        let at = random.usize(..places.len() - 3);
        client
            .edit(places[at]..places[at + random.usize(..3)], pieces[random.usize(..pieces.len())]);
        saved.write("m/insts.td", &client.text);
        let (errors, run) =
            (client.errors(), saved.run("-I include m/m.td --null-backend --error-format json"));
        let mut expected = 0;
        for line in run.stderr.lines().map(|line| line.parse::<serde_json::Value>().unwrap()) {
            if line["severity"] != "error" {
                continue;
            }
            let (file, row) = (
                line["location"]["file"].as_str().unwrap(),
                line["location"]["line"].as_u64().unwrap() - 1,
            );
            let (start, message) =
                (format!("{}:{row}:", file.replace('\\', "/")), line["message"].as_str().unwrap());
            let is_it = |error: &String| error.starts_with(&start) && error.ends_with(message);
            assert!(errors.iter().any(is_it), "{line}\n{errors:?}\n{}", client.text);
            expected += 1;
        }
        // An error may also be shown where its cause is.
        assert!(errors.len() <= 2 * expected, "{errors:?}\n{}", client.text);
        seen += expected;
    }
    assert!(seen > 100, "{seen}");
}

#[test]
fn a_file_that_evaluation_does_not_reach_does_not_look_clean() {
    let mut client = Client::start(Project::with(&[
        ("a.td", "include \"typo.td\"\ninclude \"b.td\""),
        ("b.td", "def A : ;"),
    ]));
    client.open("a.td");
    client.open("b.td");
    assert_eq!(
        client.errors(),
        [
            "a.td:0:8: cannot find the included file `typo.td`",
            "b.td:0:8: expected a name, found `;`"
        ]
    );
    assert!(client.diagnostics("b.td")[0]["message"].as_str().unwrap().contains("not evaluated"));
}
