//! The lossless syntax layer: nothing is lost, and an error costs little of the tree.

use std::fs;
use std::path::{Path, PathBuf};

use expect_test::expect;
use fastrand::Rng;
use tdgen_dsl::Loader;
use tdgen_dsl::lossless::{NodeKind, SyntaxTree, TokenKind};

use crate::common::{Choose, cases};

/// Parses `text`, and checks what is true of every tree.
#[track_caller]
fn parse(text: &str) -> SyntaxTree {
    let tree = SyntaxTree::parse(text).unwrap();
    let mut joined = String::new();
    for token in tree.root().tokens() {
        assert!(!token.text().is_empty() && token.range().start == joined.len(), "{text}");
        joined += token.text();
        let is_in_statement = token.parent().kind() != NodeKind::File;
        assert!(is_in_statement || token.kind().is_trivia(), "{token:?} in {text}");
    }
    assert_eq!(joined, text);
    for node in tree.root().descendants().chain([tree.root()]) {
        let mut end = node.range().start;
        for child in node.children() {
            assert!(end <= child.range().start, "{child:?} in {text}");
            end = child.range().end;
            assert_eq!(child.parent().unwrap().range(), node.range());
            let edges = [child.tokens().next().unwrap(), child.tokens().next_back().unwrap()];
            assert!(!edges.iter().any(|edge| edge.kind().is_trivia()), "{child:?} in {text}");
        }
        assert!(end <= node.range().end, "{node:?} in {text}");
        assert!(node.kind() != NodeKind::Error || !tree.errors().is_empty(), "{text}");
    }
    assert!(tree.errors().iter().all(|error| text.get(error.range()).is_some()), "{text}");
    tree
}

fn texts_of(tree: &SyntaxTree, kind: NodeKind) -> Vec<&str> {
    let nodes = tree.root().descendants().filter(|node| node.kind() == kind);
    nodes.map(|node| node.text()).collect()
}

fn all_cases() -> Vec<(PathBuf, String)> {
    ["accept", "differ", "reject"].into_iter().flat_map(cases).collect()
}

#[test]
fn every_case_is_kept_whole_with_any_line_ends() {
    for (path, text) in all_cases() {
        let shape = |tree: &SyntaxTree| {
            let nodes = Vec::from_iter(tree.root().descendants().map(|node| node.kind()));
            (nodes, Vec::from_iter(tree.diagnostics("a.td").iter().map(ToString::to_string)))
        };
        let plain = shape(&parse(&text));
        for saved in [format!("\u{FEFF}{}", text.replace('\n', "\r\n")), text.replace('\n', "\r")] {
            assert_eq!(shape(&parse(&saved)), plain, "{}", path.display());
        }
    }
}

#[test]
fn mutated_cases_are_kept_whole_and_errors_are_those_of_the_loader() {
    const PIECES: &str = r#"{ } ( ) [ ] < > ; : , = # " /* */ // [{ }] é \ ! $ 1 x def class let in
        if then else foreach multiclass defvar include "a" #endif"#;
    let originals = all_cases();
    let mut agreed = 0;
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let original = SyntaxTree::parse(&random.choice(&originals).unwrap().1).unwrap();
        let mut tokens = Vec::from_iter(original.root().tokens().map(|token| token.text()));
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..tokens.len());
            match random.usize(..3) {
                0 => tokens[at] = "",
                1 => tokens[at] = random.word_of(PIECES),
                _ => tokens.insert(at, random.word_of(PIECES)),
            }
        }
        let text = tokens.concat();
        let tree = parse(&text);
        // The loader reads other text where there are directives or includes.
        let has_directives = tree.root().tokens().any(|it| it.kind() == TokenKind::Directive);
        if !tree.errors().is_empty() && !has_directives && !text.contains("include") {
            assert!(Loader::new().load_str("a.td", &text).is_err(), "seed {seed}:\n{text}");
            agreed += 1;
        }
    }
    assert!(agreed > 100, "only {agreed} mutations made errors");
}

#[test]
fn what_the_loader_accepts_has_no_errors() {
    for (path, text) in cases("accept") {
        let tree = parse(&text);
        // A region that is never read may hold anything.
        let has_regions = tree.root().tokens().any(|token| token.kind() == TokenKind::Directive);
        assert!(has_regions || tree.errors().is_empty(), "{}: {:?}", path.display(), tree.errors());
    }
}

#[test]
#[ignore = "needs llvm-22-dev and libmlir-22-dev"]
fn installed_files_are_kept_whole_and_have_no_errors() {
    fn check_folder(folder: &Path) -> usize {
        let mut count = 0;
        for entry in fs::read_dir(folder).expect("llvm-22-dev must be installed") {
            let path = entry.unwrap().path();
            if path.is_dir() {
                count += check_folder(&path);
            } else if path.extension().is_some_and(|extension| extension == "td") {
                let tree = parse(&fs::read_to_string(&path).unwrap());
                assert_eq!(tree.diagnostics(&path), []);
                count += 1;
            }
        }
        count
    }
    let count = check_folder(Path::new("/usr/lib/llvm-22/include"));
    assert!(count > 300, "only {count} files are installed");
}

#[test]
fn tokens_have_their_kinds() {
    let tree =
        parse("#ifdef A // a\r\n/* /* b */ */\tdef x -1 \"\\\"\" [{ }] $l !add ... é\n#endif");
    let tokens = tree.root().tokens().filter(|token| token.text() != " ");
    expect![[r##"
        Directive "#ifdef"
        MacroName "A"
        LineComment "// a"
        LineEnd "\r\n"
        BlockComment "/* /* b */ */"
        Whitespace "\t"
        Keyword "def"
        Identifier "x"
        Number "-1"
        String "\"\\\"\""
        Code "[{ }]"
        Label "$l"
        Operator "!add"
        Punctuation "..."
        Invalid "é"
        LineEnd "\n"
        Directive "#endif"
    "##]]
    .assert_eq(&tokens.map(|token| format!("{token:?}\n")).collect::<String>());
}

#[test]
fn the_tree_has_a_node_for_each_part() {
    let tree = parse(
        r#"include "a.td"
        #ifdef WIDE
        class A<int n = 1> : B<n>, C { bits<2> F = {1, ?}; let G{0} = n.x[1] # "s"; }
        #else
        foreach i = 0...1 in def : A<!add(i, 1)> { dag D = (op [include "b.td"]:$l); }
        #endif"#,
    );
    assert!(tree.errors().is_empty());
    expect![[r#"
        Include "include \"a.td\""
        Class "class A<int n = 1> : B<n>, C { bits<2> F = {1, ?}; let G{0} = n.x[1] # \"s\"; }"
          Identifier "A"
          Parameters "<int n = 1>"
            Parameter "int n = 1"
              Type "int"
                Identifier "int"
              Identifier "n"
              Value "1"
                Literal "1"
          Parents ": B<n>, C"
            ClassUse "B<n>"
              Identifier "B"
              Arguments "<n>"
                Value "n"
                  Identifier "n"
            ClassUse "C"
              Identifier "C"
          Body "{ bits<2> F = {1, ?}; let G{0} = n.x[1] # \"s\"; }"
            Field "bits<2> F = {1, ?};"
              Type "bits<2>"
                Identifier "bits"
                Literal "2"
              Identifier "F"
              Value "{1, ?}"
                BitList "{1, ?}"
                  Value "1"
                    Literal "1"
                  Value "?"
                    Literal "?"
            Let "let G{0} = n.x[1] # \"s\";"
              Binding "G{0} = n.x[1] # \"s\""
                Identifier "G"
                Ranges "{0}"
                  Range "0"
                    Value "0"
                      Literal "0"
                Value "n.x[1] # \"s\""
                  Identifier "n"
                  FieldAccess ".x"
                  Slice "[1]"
                    Range "1"
                      Value "1"
                        Literal "1"
                  Literal "\"s\""
        Foreach "foreach i = 0...1 in def : A<!add(i, 1)> { dag D = (op [include \"b.td\"]:$l); }"
          Identifier "i"
          Range "0...1"
            Value "0"
              Literal "0"
            Value "1"
              Literal "1"
          Def "def : A<!add(i, 1)> { dag D = (op [include \"b.td\"]:$l); }"
            Parents ": A<!add(i, 1)>"
              ClassUse "A<!add(i, 1)>"
                Identifier "A"
                Arguments "<!add(i, 1)>"
                  Value "!add(i, 1)"
                    Operation "!add(i, 1)"
                      Value "i"
                        Identifier "i"
                      Value "1"
                        Literal "1"
            Body "{ dag D = (op [include \"b.td\"]:$l); }"
              Field "dag D = (op [include \"b.td\"]:$l);"
                Type "dag"
                  Identifier "dag"
                Identifier "D"
                Value "(op [include \"b.td\"]:$l)"
                  Dag "(op [include \"b.td\"]:$l)"
                    Value "op [include \"b.td\"]"
                      Identifier "op"
                      Slice "[include \"b.td\"]"
                        Range "include \"b.td\""
                          Value "include \"b.td\""
                            Include "include \"b.td\""
                    Label "$l"
    "#]]
    .assert_eq(&format!("{tree:?}"));
}

#[test]
fn statements_after_an_error_are_still_in_the_tree() {
    for broken in [
        "def A : B",
        "def A : B<1;",
        "def A : B<(x, [1 { int F = 1; }",
        "def A { int F = ; }",
        "def A { int F = 1;",
        "def A { bits<2> F = {1, 0; }",
        "def A { string S = \"open; }",
        "def A { code C = [{ open; }",
        "clas A { int F; }",
        "defvar x = !add(1, ;",
        "let F = in def A;",
        "let F = 1 { def A; }",
        "if 1 then { def : ; } else { def A }",
        "multiclass M<int> { def A; }",
        "/* open",
        "def A; ; @ é",
        "include",
    ] {
        for (before, after) in [("", ""), ("multiclass Outer { foreach i = [1] in {", "} }")] {
            let tree = parse(&format!(
                "{before} def First;\n{broken}\nlet X = 1 in def Next;\n{after}\nclass Last {{ int F; }}"
            ));
            assert!(!tree.errors().is_empty(), "{broken}");
            let defs = texts_of(&tree, NodeKind::Def);
            assert_eq!((defs[0], defs[defs.len() - 1]), ("def First;", "def Next;"), "{tree:?}");
            assert!(texts_of(&tree, NodeKind::Let).contains(&"let X = 1 in def Next;"), "{tree:?}");
            let last = tree.root().children().last().unwrap();
            assert_eq!(last.text(), "class Last { int F; }", "{tree:?}");
        }
    }
}

#[test]
fn an_error_in_a_body_costs_only_its_item() {
    let tree = parse("def A : B { int F = 1 int G; let = 2; let H = 3; }\ndefm C : D");
    expect![[r#"
        Def "def A : B { int F = 1 int G; let = 2; let H = 3; }"
          Value "A"
            Identifier "A"
          Parents ": B"
            ClassUse "B"
              Identifier "B"
          Body "{ int F = 1 int G; let = 2; let H = 3; }"
            Error "int F = 1"
            Field "int G;"
              Type "int"
                Identifier "int"
              Identifier "G"
            Error "let = 2;"
            Let "let H = 3;"
              Binding "H = 3"
                Identifier "H"
                Value "3"
                  Literal "3"
        Defm "defm C : D"
          Value "C"
            Identifier "C"
          Parents ": D"
            ClassUse "D"
              Identifier "D"
    "#]]
    .assert_eq(&format!("{tree:?}"));
    let errors = tree.diagnostics("a.td").into_iter().map(|it| it.to_short_string() + "\n");
    expect![[r#"
        a.td:1:23: error: expected `;`, found `int`
        a.td:1:34: error: expected a name, found `=`
        a.td:2:11: error: expected `;`, found the end of the input
    "#]]
    .assert_eq(&errors.collect::<String>());
}

#[test]
fn deep_or_hopeless_text_is_kept_whole() {
    for piece in ["[", "let a = 1 in ", "if 1 then {", "def A {", "/* ", "} ", "include \"a\" {"] {
        let tree = parse(&format!("defvar a = {}", piece.repeat(2_100)));
        assert!(!tree.errors().is_empty(), "{piece}");
    }
    let deep = format!("defvar a = {}1{};", "!add(1, ".repeat(1_990), ")".repeat(1_990));
    assert!(parse(&deep).errors().is_empty());
    assert_eq!(parse("").root().children().count(), 0);
}

#[test]
fn leading_comments_end_at_a_blank_line_or_a_token() {
    let tree = parse("// far\n\n/// one\n  /* two */\ndef A; // after\n/// own\ndef B; def C;");
    let comments = tree.root().children().map(|def| format!("{:?}\n", def.leading_comments()));
    expect![[r#"
        [LineComment "/// one", BlockComment "/* two */"]
        [LineComment "/// own"]
        []
    "#]]
    .assert_eq(&comments.collect::<String>());
    assert_eq!(tree.token_at(9).unwrap().text(), "/// one");
}
