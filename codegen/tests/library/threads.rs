//! No output depends on the number of threads.

use std::num::NonZero;

use tdgen::{Generator, Patterns};

/// With several blocks of records and of patterns, and predicates that are numbered across them.
const MACHINE: &str = r#"
    include "machine.td"
    foreach n = 0...299 in
      def : Pat<(unequal_or GPR:$a, (sub GPR:$b, n)), (ADD $a, $b)>;
"#;

fn outputs(threads: usize, more: &str) -> Result<[String; 4], String> {
    let loader = tdgen::loader().include_dir("tests/compiled/td").define("PADDED");
    let loader = loader.threads(NonZero::new(threads).unwrap());
    let records =
        loader.load_str("main.td", &[MACHINE, more].concat()).map_err(|it| it.to_string())?;
    assert_eq!(records.threads().get(), threads);
    let (mut text, mut json) = (Vec::new(), Vec::new());
    records.write_text(&mut text).unwrap();
    records.write_json(&mut json).unwrap();
    let [text, json] = [text, json].map(|bytes| String::from_utf8(bytes).unwrap());
    let patterns = Patterns::compile(&records).map_err(|error| error.to_string())?;
    let code = Generator::new().dag_isel().asm_writer().generate(&records).unwrap();
    Ok([text, json, patterns.to_string(), code])
}

#[test]
fn dumps_patterns_and_code_are_the_same() {
    let alone = outputs(1, "").unwrap();
    assert!(alone[2].contains("<<P:301:Predicate_unequal_or>>"));
    assert!(alone == outputs(3, "").unwrap());
}

#[test]
fn errors_are_the_same() {
    for mistake in ["def : Nothing; def ;;", "foreach n = 0...299 in def : Pat<(abs n), (ADD)>;"] {
        assert_eq!(outputs(1, mistake).unwrap_err(), outputs(3, mistake).unwrap_err());
    }
}

#[test]
fn a_dump_ends_when_its_reader_does() {
    let loader = tdgen::loader().threads(NonZero::new(3).unwrap());
    let text = "foreach n = 0...9999 in def D # n { list<int> Numbers = !range(n, !add(n, 99)); }";
    let error = loader.load_str("a.td", text).unwrap().write_text(&mut [0; 1000][..]).unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::WriteZero);
}
