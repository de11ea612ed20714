//! `--gen-searchable-tables`: the compiled rows against those in the reference's C++.

use std::path::Path;
use std::process::Command;

use crate::programs::{output_of, run_against};
use crate::{INSTALLED, REFERENCE, in_project};

/// Every table must have the same rows in the same order.
pub fn compare_rows(input: &Path, include_dir: &Path) {
    let mut reference = Command::new(REFERENCE);
    reference
        .arg("-gen-searchable-tables")
        .arg("-I")
        .arg(include_dir)
        .arg("-I")
        .arg(input.parent().unwrap());
    let cpp = output_of(reference.arg(input));
    let mut theirs = Vec::new();
    for table in cpp.split("\nconstexpr ").skip(1) {
        let (declaration, body) = table.split_once("[] = {\n").unwrap();
        let mut rows: Vec<_> = body.split_once("\n };").unwrap().0.split("}, // ").collect();
        rows.pop();
        // Each row but the first starts with the number of the one before.
        let rows = rows.into_iter().map(|row| essence(row.split_once('{').unwrap().1));
        theirs.extend(rows.map(|row| (declaration.rsplit(' ').next().unwrap(), row)));
    }

    let records = tdgen::loader().include_dir(include_dir).load_file(input).unwrap();
    let tables = tdgen::Generator::new().searchable_tables().generate(&records).unwrap();
    let print_rows = |table: &str| {
        let name = table.split_once('`').unwrap().0;
        let ty = table.split_once("pub struct ").unwrap().1.split_once(' ').unwrap().0;
        format!(r#"for row in {ty}::rows() {{ println!("{name} {{row:?}}"); }}"#)
    };
    let printed = run_against(
        &tables,
        &tables.split("/// The table `").skip(1).map(print_rows).collect::<String>(),
    );
    let ours = printed
        .lines()
        .map(|line| (line.split_once(' ').unwrap().0, essence(line.split_once('{').unwrap().1)));
    let ours: Vec<_> = ours.collect();

    assert!(!theirs.is_empty());
    assert_eq!(ours.len(), theirs.len());
    ours.iter().zip(&theirs).for_each(|(ours, theirs)| assert_eq!(ours, theirs));
    println!("{} rows of {} agree", ours.len(), input.file_name().unwrap().display());
}

/// The words and numbers of a row, without what C++ and Rust spell differently.
fn essence(row: &str) -> Vec<String> {
    let row = row.replace("\\n", " ");
    let is_word = |character: char| character.is_ascii_alphanumeric() || character == '_';
    // A word before a colon is the name of a field or of a namespace.
    let words =
        row.split_inclusive(|character| !is_word(character)).filter(|word| !word.ends_with(':'));
    let words = words
        .map(|word| word.trim_end_matches(|character| !is_word(character)))
        .filter(|word| !word.is_empty());
    let hexadecimal = |word: &str| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok();
    words
        .map(|word| hexadecimal(word).map_or_else(|| word.to_owned(), |number| number.to_string()))
        .collect()
}

#[test]
#[ignore = "needs llvm-22 and llvm-22-dev"]
fn rows_are_filtered_and_ordered_alike() {
    compare_rows(&in_project("tests/data/tables.td"), Path::new(INSTALLED));
}
