//! Keeps `generated/` in step with `defs/`, so that a review shows what a `.td` change does.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

include!("../defs/generators.rs");

const REFRESH: &str = "UPDATE_EXPECT=1 cargo test --test generated";

fn check(name: &str, fresh: &[u8]) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("generated").join(name);
    if std::env::var_os("UPDATE_EXPECT").is_some() {
        std::fs::write(&path, fresh).unwrap();
    }
    let is_fresh = std::fs::read(&path).is_ok_and(|committed| committed == fresh);
    assert!(is_fresh, "generated/{name} is stale. To refresh it, run: {REFRESH}");
}

fn input(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("defs/{name}/{name}.td"))
}

/// The Rust to commit for a description, after `edit` has had the name and the text of each file.
fn rust(name: &str, edit: impl Fn(&str, String) -> String + Send + Sync + 'static) -> String {
    let loader = tdgen::loader().read_with(move |path| {
        let text = std::fs::read_to_string(path)?;
        Ok(edit(path.file_name().unwrap().to_str().unwrap(), text).into_bytes())
    });
    let (_, generator) = generators().into_iter().find(|(own, _)| *own == name).unwrap();
    generator.line_numbers(false).generate(&loader.load_file(input(name)).unwrap()).unwrap()
}

static NVPTX: LazyLock<String> = LazyLock::new(|| rust("nvptx", |_, text| text));

#[test]
fn the_committed_records_are_fresh() {
    for (name, _) in generators() {
        let mut dump = Vec::new();
        tdgen::loader().load_file(input(name)).unwrap().dump().write_stable(&mut dump).unwrap();
        check(&format!("{name}.records.txt"), &dump);
    }
}

#[test]
fn the_committed_rust_is_fresh_and_has_no_long_line() {
    for (name, _) in generators() {
        let code = if name == "nvptx" { NVPTX.clone() } else { rust(name, |_, text| text) };
        check(&format!("{name}.rs"), code.as_bytes());
        let is_one_string = |line: &str| line.trim_start().starts_with('"');
        let mut long = code.lines().filter(|line| line.len() > 120 && !is_one_string(line));
        assert_eq!(long.next(), None, "in {name}.rs");
    }
}

#[test]
fn comments_change_nothing() {
    assert!(rust("nvptx", |_, text| format!("// A comment.\n\n{text}")) == *NVPTX);
}

/// The fewest lines to add and remove, if that is at most `most`. This is Myers's algorithm.
fn changed_lines(old: &str, new: &str, most: usize) -> Option<usize> {
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    // For each number of removals among the edits so far, how many old lines can be passed.
    let mut passed: Vec<usize> = Vec::new();
    for edits in 0..=most {
        let mut further = Vec::new();
        for removals in 0..=edits {
            let by_removing = removals.checked_sub(1).map_or(0, |fewer| passed[fewer] + 1);
            let mut at_old = by_removing.max(passed.get(removals).copied().unwrap_or(0));
            let mut at_new = at_old + (edits - removals) - removals;
            while at_old < old.len() && new.get(at_new) == Some(&old[at_old]) {
                (at_old, at_new) = (at_old + 1, at_new + 1);
            }
            if at_old >= old.len() && at_new >= new.len() {
                return Some(edits);
            }
            further.push(at_old);
        }
        passed = further;
    }
    None
}

/// Adds an instruction with this name and pattern at the end of `file`.
fn assert_changes_few_lines(file: &'static str, name: &str, pattern: &str) {
    let instruction = format!(
        r#"def {name} : Inst<(outs Words:$d), (ins Words:$a, Words:$b), "new $d, $a, $b;",
                             [(set i32:$d, {pattern})]>;"#
    );
    let code = rust("nvptx", move |own, text| if own == file { text + &instruction } else { text });
    let changed = changed_lines(&NVPTX, &code, 80);
    println!("{name} changes {changed:?} lines");
    assert!(changed.is_some_and(|lines| lines > 0), "{name} changes {changed:?} lines");
}

#[test]
fn an_instruction_at_the_end_changes_few_lines() {
    assert_changes_few_lines("nvptx.td", "ROTATE_NEW", "(rotl i32:$a, i32:$b)");
}

/// It is the first opcode, and renumbers the anonymous defs and nearly every pattern.
#[test]
fn an_instruction_before_all_others_changes_few_lines() {
    assert_changes_few_lines("types.td", "AAA", "(add (mul i32:$a, i32:$b), (xor i32:$a, 7))");
}

/// Until then, all the patterns of that node had one type of result.
#[test]
fn an_instruction_unlike_the_many_for_its_node_changes_few_lines() {
    assert_changes_few_lines("comparisons.td", "SET_NEW", "(setcc i32:$a, i32:$b, SETLT)");
}
