//! What the emitters refuse or warn of. Each `errors/*.td` gives its flags on its first line, and has the
//! expected message beside it. `UPDATE_EXPECT=1` refreshes those.

use std::path::Path;

use crate::run_in;

#[test]
fn emitters_explain_what_they_refuse() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/errors");
    let paths = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let cases: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|end| end == "td")).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let text = std::fs::read_to_string(&case).unwrap();
        let flags = text.lines().next().and_then(|line| line.strip_prefix("// Flags:")).unwrap();
        let args: Vec<_> =
            flags.split_whitespace().chain(case.file_name().unwrap().to_str()).collect();
        let run = run_in(&folder, &args, "");
        let is_lint = args[0] == "--lint" && run.status == Some(0);
        let message = if is_lint { run.stderr } else { run.failure() };
        expect_test::expect_file![case.with_extension("stderr")].assert_eq(&message);
    }
}
