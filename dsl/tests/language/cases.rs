//! Runs the files under `tests/cases`. `UPDATE_EXPECT=1` rewrites their answers.
//!
//! | folder | each `.td` file | beside it |
//! |---|---|---|
//! | `accept` | expands as in `llvm-tblgen-22` | the dump in `.out`, and in `.json` if that file exists |
//! | `reject` | is refused, as it is there | the diagnostics in `.err` |
//! | `differ` | is deliberately treated otherwise | `.out` or `.err` |
//!
//! A file that is accepted with warnings or notes has those in `.err`.

use std::fs;
use std::path::Path;

use expect_test::expect_file;
use tdgen_dsl::Loader;

use crate::common::{Answer, Dump, INPUT_NAME, ask_reference, cases};

#[test]
fn accepted_cases_give_their_dumps() {
    for (path, text) in cases("accept") {
        assert!(check(&path, &text), "{} was rejected", path.display());
    }
}

#[test]
fn rejected_cases_give_their_diagnostics() {
    for (path, text) in cases("reject") {
        assert!(!check(&path, &text), "{} was accepted", path.display());
    }
}

#[test]
fn deliberate_differences_give_their_answers() {
    for (path, text) in cases("differ") {
        check(&path, &text);
    }
}

#[test]
#[ignore = "needs llvm-tblgen-22"]
fn the_reference_gives_the_committed_answers() {
    for (path, text) in cases("accept") {
        let json = committed(&path, "json").map(|json| (Dump::Json, json));
        for (dump, answer) in
            json.into_iter().chain([(Dump::Text, committed(&path, "out").unwrap())])
        {
            assert_eq!(ask_reference(&text, dump), Answer::Accepted(answer), "{}", path.display());
        }
    }
    for (path, text) in cases("reject") {
        let answer = ask_reference(&text, Dump::Text);
        assert!(matches!(answer, Answer::Rejected(_)), "{}: {answer:?}", path.display());
    }
}

#[test]
#[ignore = "needs llvm-tblgen-22"]
fn the_reference_does_differ_where_we_say_so() {
    for (path, text) in cases("differ") {
        let agrees = match (ask_reference(&text, Dump::Text), committed(&path, "out")) {
            (Answer::Accepted(theirs), Some(ours)) => theirs == ours,
            (Answer::Rejected(_), None) => true,
            _ => false,
        };
        assert!(!agrees, "{} belongs in another folder", path.display());
    }
}

fn committed(case: &Path, extension: &str) -> Option<String> {
    fs::read_to_string(case.with_extension(extension)).ok()
}

/// Compares a case with the files beside it, and tells whether it was accepted.
fn check(path: &Path, text: &str) -> bool {
    // A file that should not be there is held to be empty, so a stale answer fails.
    let expect = |extension, actual: &str| {
        let answer = path.with_extension(extension);
        if !actual.is_empty() || answer.exists() {
            expect_file![answer].assert_eq(actual);
        }
    };
    let outcome = Loader::new().load_str(path.file_name().unwrap(), text);
    let diagnostics =
        outcome.as_ref().map_or_else(|error| error.diagnostics(), |it| it.diagnostics());
    expect("err", &diagnostics.iter().map(|it| format!("{it}\n")).collect::<Vec<_>>().join("\n"));
    expect("out", &outcome.as_ref().map(|records| Dump::Text.of(records)).unwrap_or_default());
    if path.with_extension("json").exists() {
        expect("json", &Dump::Json.of(&Loader::new().load_str(INPUT_NAME, text).unwrap()));
    }
    outcome.is_ok()
}
