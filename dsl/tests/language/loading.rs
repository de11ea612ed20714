//! Finding, reading and decoding files.

use std::io;
use std::path::{Path, PathBuf};

use expect_test::expect;
use tdgen_dsl::{Error, ErrorKind, Loader, Records, Severity};

/// A loader that sees only these files.
fn with_files(files: &[(&str, &str)]) -> Loader {
    let files: Vec<_> =
        files.iter().map(|&(path, text)| (PathBuf::from(path), Vec::from(text))).collect();
    Loader::new().read_with(move |wanted| {
        let file = files.iter().find(|(path, _)| path == wanted);
        file.map(|(_, bytes)| bytes.clone()).ok_or(io::ErrorKind::NotFound.into())
    })
}

fn def_names(records: &Records) -> Vec<&str> {
    records.defs().map(|def| def.name()).collect()
}

fn place(error: &Error) -> String {
    error.diagnostics()[0].location().unwrap().to_string()
}

#[test]
fn includes_are_searched_in_order() {
    let files = [
        ("x.td", "def Working;"),
        ("first/x.td", "def First;"),
        ("second/x.td", "def Second;"),
        ("src/x.td", "def Beside;"),
        ("src/main.td", r#"include "x.td""#),
    ];
    for (removed, found) in ["Working", "First", "Second", "Beside", "Embedded"].iter().enumerate()
    {
        let loader = with_files(&files[removed..]).include_dir("first").include_dir("second");
        let loader = loader.include_dir(".");
        let records = loader.embed("x.td", "def Embedded;").load_file("src/main.td").unwrap();
        assert_eq!(def_names(&records), [*found]);
    }
}

#[test]
fn the_working_folder_may_not_hide_another_file_beside_the_includer() {
    let loader = |beside| {
        with_files(&[("x.td", "def A;"), ("src/x.td", beside), ("src/a.td", r#"include "x.td""#)])
    };
    let error = loader("def B;").load_file("src/a.td").unwrap_err();
    expect![[r#"
        error: this include could be `./x.td` in the working folder, or `src/x.td` beside the including file
         --> src/a.td:1:9
          |
        1 | include "x.td"
          |         ^^^^^^
          |
          = help: rename one of them, or choose the first by making `.` an include folder"#]].assert_eq(&error.to_string());
    assert!(loader("def B;").include_dir("src").load_file("src/a.td").is_err());
    assert_eq!(def_names(&loader("def A;").load_file("src/a.td").unwrap()), ["A"]);
    for folder in [PathBuf::from("./"), std::env::current_dir().unwrap(), "tests/..".into()] {
        let records = loader("def B;").include_dir(folder).load_file("src/a.td").unwrap();
        assert_eq!(def_names(&records), ["A"]);
    }
}

#[test]
fn copies_that_include_different_neighbours_are_different_files() {
    let (first, second) = (r#"include "x.td""#, r#"include "y.td""#);
    let copies = [("src/a.td", first), ("x.td", second), ("src/x.td", second)];
    let loader = with_files(&[&copies[..], &[("y.td", "def A;"), ("src/y.td", "def B;")]].concat());
    assert_eq!(place(&loader.load_file("src/a.td").unwrap_err()), "src/a.td:1:9");
}

#[test]
fn files_are_read_from_disk_by_default() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/accept");
    let direct = Loader::new().load_file(folder.join("if.td")).unwrap();
    let included =
        Loader::new().include_dir(&folder).load_str("a.td", r#"include "if.td""#).unwrap();
    assert!(direct.def("Nearest").is_some());
    assert_eq!(def_names(&included), def_names(&direct));
    assert_eq!(included.files(), [direct.input_path()]);
}

#[test]
fn an_include_may_stand_inside_a_statement() {
    let loader = Loader::new().embed("value.td", "1").embed("value.td", "2");
    let records = loader.load_str("a.td", r#"defvar n = include "value.td";"#).unwrap();
    assert_eq!(records.global("n").unwrap().to(), Some(2));
}

#[test]
fn files_lists_each_file_once_and_nothing_from_memory() {
    let loader = with_files(&[
        ("main.td", r#"include "b.td" include "built-in.td" include "a.td""#),
        ("b.td", r#"include "a.td""#),
        ("a.td", "#ifndef A\n#define A\ndef A;\n#endif\n"),
    ]);
    let records = loader.embed("built-in.td", "").load_file("main.td").unwrap();
    assert_eq!(records.files(), ["main.td", "b.td", "a.td"].map(PathBuf::from));
}

#[test]
fn an_error_in_an_include_tells_the_way_there_and_the_files_read() {
    let loader = with_files(&[("main.td", "\ninclude \"bad.td\""), ("bad.td", "def A : B;")]);
    let error = loader.load_file("main.td").unwrap_err();
    assert_eq!(error.files(), ["main.td", "bad.td"].map(PathBuf::from));
    expect![[r#"
        error: unknown class `B`
         --> bad.td:1:9
          |
        1 | def A : B;
          |         ^
          |
          = note: included from main.td:2:9"#]]
    .assert_eq(&error.to_string());
}

#[test]
fn a_missing_file_is_reported_with_the_places_tried() {
    let error = with_files(&[]).load_file("main.td").unwrap_err();
    assert_eq!((error.kind(), error.files()), (ErrorKind::Io, &[PathBuf::from("main.td")][..]));

    let loader = with_files(&[("src/main.td", r#"include "prelud.td""#)]).include_dir("lib");
    let error = loader.embed("prelude.td", "").load_file("src/main.td").unwrap_err();
    expect![[r#"
        error: cannot find the included file `prelud.td`
         --> src/main.td:1:9
          |
        1 | include "prelud.td"
          |         ^^^^^^^^^^^
          |
          = note: looked in `.`, `lib`, `src`
          = help: did you mean `prelude.td`?"#]]
    .assert_eq(&error.to_string());
}

#[test]
fn an_unreadable_include_is_not_passed_over() {
    let loader = Loader::new().read_with(|_| Err(io::Error::other("locked"))).embed("x.td", "");
    let error = loader.load_str("a.td", r#"include "x.td""#).unwrap_err();
    assert_eq!(error.diagnostics()[0].message(), "cannot read `x.td`: locked");
}

#[test]
fn files_may_include_each_other_only_under_a_guard() {
    let load = |a| with_files(&[("a.td", a), ("b.td", r#"include "a.td""#)]).load_file("a.td");
    let error = load(r#"include "b.td""#).unwrap_err();
    expect![[r#"
        error: files include each other without end: a.td -> b.td -> a.td
         --> b.td:1:9
          |
        1 | include "a.td"
          |         ^^^^^^
          |
          = help: guard a file with `#ifndef`, `#define` and `#endif`
          = note: included from a.td:1:9"#]]
    .assert_eq(&error.to_string());
    let guarded = load("#ifndef A\n#define A\ninclude \"b.td\"\ndef A;\n#endif\n").unwrap();
    assert_eq!(def_names(&guarded), ["A"]);
}

#[test]
fn macros_come_from_the_loader_and_from_includes() {
    const TEXT: &str = "include \"b.td\"\n#ifdef A\ndef A;\n#endif\n#ifdef B\ndef B;\n#endif\n";
    let loader = Loader::new().embed("b.td", "#define B");
    assert_eq!(def_names(&loader.load_str("a.td", TEXT).unwrap()), ["B"]);
    assert_eq!(def_names(&loader.clone().define("A").load_str("a.td", TEXT).unwrap()), ["A", "B"]);
    let error = loader.define("A=1").load_str("a.td", TEXT).unwrap_err();
    assert_eq!(error.diagnostics()[0].message(), "`A=1` is not a macro name");
}

#[test]
fn a_region_cannot_end_in_another_file() {
    let loader = Loader::new().embed("open.td", "#ifndef A\n");
    let error = loader.load_str("a.td", "include \"open.td\"\n#endif\n").unwrap_err();
    assert_eq!(place(&error), "open.td:1:1");
}

#[test]
fn every_encoding_and_line_end_gives_the_same_records() {
    const TEXT: &str = "#ifndef X // note\n\ndef A { code C = [{é\n😀}]; }\n#endif\n";
    for line_end in ["\n", "\r\n", "\r"] {
        let text = TEXT.replace('\n', line_end);
        let marked = format!("\u{FEFF}{text}");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        for bytes in [
            Vec::from(text),
            marked.clone().into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ] {
            let records = Loader::new().load_bytes("a.td", bytes).unwrap();
            let def = records.def("A").unwrap();
            assert_eq!(def.get::<&str>("C").unwrap(), "é\n😀");
            assert_eq!(def.location().to_string(), "a.td:3:5");
        }
    }
}

#[test]
fn an_include_may_be_saved_in_any_way() {
    const TEXT: &str = "#ifndef X\n\u{C}\ndef A {\u{C}code C = [{a\nb}]; }\n#endif";
    let utf16 = format!("\u{FEFF}{}", TEXT.replace('\n', "\r\n"));
    for bytes in [
        Vec::from(TEXT),
        TEXT.replace('\n', "\r").into(),
        [b"/* caf\xE9 */ ", TEXT.as_bytes()].concat(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        let loader = Loader::new().read_with(move |_| Ok(bytes.clone()));
        let records = loader.load_str("a.td", r#"include "dé fs.td""#).unwrap();
        let def = records.def("A").unwrap();
        assert_eq!(def.get::<&str>("C").unwrap(), "a\nb");
        assert_eq!(def.location().to_string(), "dé fs.td:3:5");
    }
}

#[test]
fn broken_text_is_harmless_only_in_comments() {
    let load = |bytes: &[u8]| Loader::new().load_bytes("a.td", bytes);
    assert_eq!(def_names(&load(b"// caf\xE9\n/* \xFF */ def A;").unwrap()), ["A"]);
    expect![[r#"
        error: invalid UTF-8
         --> a.td:1:16
          |
        1 | defvar s = "caf�";
          |                ^
          |
          = help: save the file as UTF-8"#]]
    .assert_eq(&load(b"defvar s = \"caf\xE9\";").unwrap_err().to_string());
    assert_eq!(place(&load(b"\xFF\xFE \0\x00\xD8").unwrap_err()), "a.td:1:2");
    let written = load("defvar s = \"\u{FFFD}\";".as_bytes()).unwrap();
    assert_eq!(written.global("s").unwrap().to(), Some("\u{FFFD}"));
}

#[test]
fn columns_count_characters() {
    let error = Loader::new().load_str("a.td", r#"defvar s = ["éé", x];"#).unwrap_err();
    assert_eq!(place(&error), "a.td:1:19");
}

#[test]
fn a_long_input_is_read_to_its_end() {
    let text: String = (0..3_000).map(|n| format!("if 0 then {{}} else def D{n};\n")).collect();
    assert_eq!(Loader::new().load_str("a.td", &text).unwrap().defs().len(), 3_000);
    let error = Loader::new().load_str("a.td", &(text + "def }")).unwrap_err();
    assert_eq!(place(&error), "a.td:3001:5");
}

#[test]
fn the_warning_of_unused_arguments_can_be_turned_off() {
    let severities = |loader: Loader| -> Vec<_> {
        let records = loader.load_str("a.td", r#"class A<int n>; dump "hi";"#).unwrap();
        records.diagnostics().iter().map(|diagnostic| diagnostic.severity()).collect()
    };
    assert_eq!(severities(Loader::new()), [Severity::Warning, Severity::Note]);
    assert_eq!(severities(Loader::new().warn_on_unused_template_args(false)), [Severity::Note]);
}

#[test]
fn denied_warnings_are_errors_and_dumps_are_not() {
    let loader = Loader::new().deny_warnings(true);
    assert!(loader.load_str("a.td", r#"dump "hi";"#).is_ok());
    let error = loader.load_str("a.td", "def A { int N; int N; }").unwrap_err();
    expect![[r#"
        error: the field `N` is declared twice in this body
         --> a.td:1:20
          |
        1 | def A { int N; int N; }
          |                    ^
          |
          = note: this is an error since warnings are denied"#]]
    .assert_eq(&error.to_string());
}
