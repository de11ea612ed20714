//! What the formatter makes of each construct, and what it never does to any file.

use std::path::Path;

use fastrand::Rng;
use tdgen_dsl::lossless::{SyntaxTree, TokenKind};
use tdgen_format::{format, format_lines};

#[track_caller]
fn assert_formats(text: &str, expected: &str) {
    assert_eq!(format("a.td", text).unwrap(), expected);
    assert_eq!(format("a.td", expected).unwrap(), expected);
}

/// It comes back from having lost all its indentation.
#[track_caller]
fn assert_indents(expected: &str) {
    assert_formats(
        &String::from_iter(expected.split_inclusive('\n').map(|line| line.trim_start_matches(' '))),
        expected,
    );
}

#[test]
fn spaces_follow_the_punctuation() {
    assert_formats(
        "class A< int b=1,bit c >:B<b ,c>{int D=!add (b,1) ;}  \n",
        "class A<int b = 1, bit c> : B<b, c> { int D = !add(b, 1); }\n",
    );
    assert_formats(
        "def:Pat<( add R : $a,R:$b ),(ADD $a)>;// Why.\t\n",
        "def : Pat<(add R:$a, R:$b), (ADD $a)>; // Why.\n",
    );
}

#[test]
fn spaces_stay_where_both_styles_are_common_or_tokens_could_join() {
    let text = "def A#B: C<[ 1, 2 ], [3], n=1, [ {0,1} ]> { let D{3-0} = E{7 - 4} # F; }\n";
    assert_formats(text, text);
}

#[test]
fn blocks_are_indented_and_continued_lines_aligned() {
    assert_indents(
        "multiclass M<int a,
             int b> {
  // One for each.
  foreach i = [1,
               2] in {
    def _x : First<a,
                   b>,
             Second {
      let P = (outs R:$a,
                    R:$b);
    }
  }
}
",
    );
}

#[test]
fn a_let_around_a_section_does_not_indent_it() {
    assert_indents(
        "let A = 1 in {\ndef B;\n} // A = 1\nlet A = 2 in {\n  def C;\n}\nlet A = 3 in\ndef D;\n",
    );
}

#[test]
fn a_table_keeps_its_columns_and_a_lone_gap_closes() {
    let table =
        "def ADD  : Op<\"add\",   1>;  // Adds.\ndef MULH : Op<\"mulh\", 10>;  // Multiplies.\n";
    assert_formats(table, table);
    assert_formats("def ADD  : Op<\"add\",   1>;\n", "def ADD : Op<\"add\", 1>;\n");
}

#[test]
fn both_sides_of_an_ifdef_are_formatted() {
    assert_formats(
        "def A{\n  #ifdef B\nint C=1;\n#else\nint C=2;\n#endif\n}\n",
        "def A {\n#ifdef B\n  int C = 1;\n#else\n  int C = 2;\n#endif\n}\n",
    );
}

#[test]
fn the_sides_of_an_ifdef_can_be_alternatives() {
    assert_formats(
        "#ifdef X\ndef A:B{\n#else\n#ifdef Y\ndef A:C{\n#else\n def A{\n#endif\n#endif\nint D=1;\n}\n",
        "#ifdef X\ndef A : B {\n#else\n#ifdef Y\ndef A : C {\n#else\ndef A {\n#endif\n#endif\n  int D = 1;\n}\n",
    );
}

#[test]
fn strings_code_comments_and_line_ends_stay() {
    assert_formats(
        "\u{FEFF}def A{\r\ncode B=[{ x  =\r\n\t1 ;  \r\n}];/* a  ,b\r\n     c */\r\nstring C=\"é  ,\";\r\n}",
        "\u{FEFF}def A {\r\n  code B = [{ x  =\r\n\t1 ;  \r\n}];/* a  ,b\r\n     c */\r\n  string C = \"é  ,\";\r\n}\r\n",
    );
}

#[test]
fn chosen_lines_fit_in_with_the_others() {
    let formatted =
        format_lines("a.td", "def A{\n    int B=1;\nint C=2;\n}\n", &|lines| lines.contains(&3));
    assert_eq!(formatted.unwrap(), "def A{\n    int B=1;\n    int C = 2;\n}\n");
}

#[test]
fn a_syntax_error_is_located() {
    let error = format("a.td", "def A;\ndef B : ;").unwrap_err();
    assert_eq!(
        error.diagnostics()[0].to_short_string(),
        "a.td:2:9: error: expected a name, found `;`"
    );
}

fn words(text: &str) -> Vec<String> {
    let tree = SyntaxTree::parse(text).unwrap();
    let tokens = tree
        .root()
        .tokens()
        .filter(|it| !matches!(it.kind(), TokenKind::Whitespace | TokenKind::LineEnd));
    tokens.map(|token| token.text().trim_end().to_owned()).collect()
}

#[test]
fn whatever_the_blanks_the_tokens_stay_and_the_result_is_settled() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases/accept");
    let mut paths: Vec<_> = cases.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|end| end == "td"));
    paths.sort();
    let (mut random, mut formatted) = (Rng::with_seed(0), 0);
    for path in paths {
        let tree =
            SyntaxTree::parse(String::from_utf8_lossy(&std::fs::read(&path).unwrap())).unwrap();
        let mut text = String::new();
        for token in tree.root().tokens() {
            text += token.text();
            text += ["", "", "", "", "", " ", "   ", "\t", "\n", "\n  "][random.usize(..10)];
        }
        let Ok(once) = format(&path, &text) else { continue };
        assert_eq!(words(&once), words(&text), "{}", path.display());
        assert_eq!(format(&path, &once).unwrap(), once, "{}", path.display());
        formatted += 1;
    }
    assert!(formatted > 30, "{formatted}");
}
