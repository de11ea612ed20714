//! What users stored with a release. Nothing rewrites the files under `formats/`: a test that fails
//! here has found a broken promise.

use std::path::PathBuf;

use serde_json::Value;

use crate::{Run, run_in};

fn folder(version: u32) -> PathBuf {
    PathBuf::from(format!("{}/tests/command/formats/{version}", env!("CARGO_MANIFEST_DIR")))
}

fn run(version: u32, args: &[&str]) -> Run {
    run_in(&folder(version), args, "")
}

fn stored(version: u32, name: &str) -> String {
    std::fs::read_to_string(folder(version).join(name)).unwrap()
}

/// An object may have gained members.
fn assert_has_all_of(stored: &Value, now: &Value, path: &str) {
    match (stored, now) {
        (Value::Object(members), Value::Object(now)) => members.iter().for_each(|(key, stored)| {
            let now = now.get(key).unwrap_or_else(|| panic!("{path}.{key} is gone"));
            assert_has_all_of(stored, now, &format!("{path}.{key}"))
        }),
        (Value::Array(stored), Value::Array(now)) if stored.len() == now.len() => {
            for (index, (stored, now)) in stored.iter().zip(now).enumerate() {
                assert_has_all_of(stored, now, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(stored, now, "{path}"),
    }
}

#[test]
fn version_1_of_the_stable_dump_is_the_same_bytes() {
    assert_eq!(run(1, &["new.td", "--dump", "--stable"]).output(), stored(1, "stable.txt"));
}

#[test]
fn version_1_of_the_diff_has_all_that_it_had() {
    let now = run(1, &["--diff", "old.td", "new.td", "--format", "json"]).differences();
    assert_has_all_of(&stored(1, "diff.json").parse().unwrap(), &now.parse().unwrap(), "");
}
