//! An error points at the copy of an expression or a string that its record was made from.

use tdgen_dsl::{Error, Loader};

/// Where `@` stands in `marked`, which is one line, and the text without it.
fn unmark(marked: &str) -> (usize, String) {
    (marked.find('@').unwrap() + 1, marked.replace('@', ""))
}

fn column(error: &Error) -> usize {
    error.diagnostics()[0].location().unwrap().column()
}

#[test]
fn a_failing_expression_is_shown_where_its_record_has_it() {
    for marked in [
        // The other copy is nearer to the def.
        "class A { int S; int X = @!div(8, S); } class B { int S; int X = !div(8, S); } def D : A { let S = 0; }",
        "class A { int S; defvar v = @!div(8, S); int Pad; int Long; int X = v; } class B { int S; int X = !div(8, S); } def D : A { let S = 0; }",
        // Two fields of one class, of which one is overridden.
        "class A { int S; int X = !div(8, S); int Y = @!div(8, S); int Z = !div(8, S); } def D : A { let S = 0; let X = 1; let Z = 1; }",
        "class A<int n> { int X = @!div(8, n); int Y = !div(8, n); } def D : A<0>;",
        "class A<int n> { int X = @!div(8, n); int Y = !div(8, n); } defvar v = A<0>;",
        // The copies become equal only by substitution.
        "class A<int n> { int S; int X = !div(n, S); } class B<int n> { int S; int X = @!div(n, S); } def C : A<1> { let S = 1; } def D : B<1> { let S = 0; }",
        "class A { int S; int X = !div(1, S); } class B<int n> { int S; int Y = !div(2, S); int X = @!div(n, S); } def D : B<1> { let S = 0; let Y = 0; }",
        "class A<int n> { int S; int T; int X = !add(!div(n, S), @!div(n, T)); } def D : A<1> { let S = 1; let T = 0; }",
        // In an argument, a check and a loop.
        "class A<int n> { int X = n; } class S { int N; } class B : S, A<@!div(8, N)>; class C : S, A<!div(8, N)>; def D : B { let N = 0; }",
        r#"class A { int S; assert @!div(8, S), ""; } class B { int S; assert !div(8, S), ""; } def D : A { let S = 0; }"#,
        "multiclass M { foreach i = [0] in def A { int S = i; int X = @!div(8, S); } } multiclass N { def B { int S; int X = !div(8, S); } } defm D : M;",
        "class A { list<int> L; int X = @!head(L); } class B { list<int> L; int X = !head(L); } def D : A { let L = []; }",
    ] {
        let (wanted, text) = unmark(marked);
        let error = Loader::new().load_str("a.td", &text).unwrap_err();
        assert_eq!(column(&error), wanted, "{marked}\n{error}");
    }
}

#[test]
fn a_mistake_that_thousands_of_defs_repeat_is_shown_once() {
    let text = "class A { int S; int X = !div(8, S); } class B { int S; int X = !div(8, S); }
        foreach i = 0...1999 in def : A { let S = 0; }";
    let error = Loader::new().load_str("a.td", text).unwrap_err();
    assert_eq!((error.diagnostics().len(), column(&error)), (1, 26));
}

#[test]
fn an_error_in_a_string_is_shown_at_its_character() {
    for marked in [
        r#"def D { string T = "a @% b"; }"#,
        r#"def D { code T = [{a @% b}]; }"#,
        r#"def D { string T = "\"a\"\t\\ @% b"; }"#,
        r#"def D { string T = "a" /* % */ " b" "@% c"; }"#,
        // Other copies of the text are nearer.
        r#"class A { string T = "a @% b"; } /* a % b */ def E { string T = "a % b"; } def D : A;"#,
        r#"def D { string U = "a % b"; string T = "a @% b"; string V = "a % b"; }"#,
        r#"class A<string t> { string T = t; } def E : A<"a % b">; def D : A<"a @% b">;"#,
        r#"class A<string t> { string T = t; } multiclass M<string t> { def "" : A<t>; } defm E : M<"%">; defm D : M<"@%">;"#,
        r#"def E { string T = "a % b"; } defvar t = "a @% b"; def D { string T = t; }"#,
        r#"def E { string T = "a @% b"; } def D { string T = E.T; }"#,
        // A pasted string, whose line is in one piece, or is not.
        r#"class A<string t> { string T = "x\n" # t # "\ny"; } def D : A<"a @% b">;"#,
        r#"class A<string t> { string T = "x" # t; } def @D : A<"a % b">;"#,
    ] {
        let (wanted, text) = unmark(marked);
        let records = Loader::new().load_str("a.td", &text).unwrap();
        let field = records.require_def("D").unwrap().require_field("T").unwrap();
        let error = field.error_in_text(field.get::<&str>().unwrap().find('%').unwrap(), "wrong");
        assert_eq!(column(&error), wanted, "{marked}\n{error}");
    }
}
