//! A runaway input ends in a located error, and no input overflows a stack.

use std::io;

use tdgen_dsl::{Error, ErrorKind, Limits, Loader};

/// Loads, dumps and drops `text` on a thread with Rust's default stack.
fn load(limits: Limits, text: &str) -> Result<(), Error> {
    let work = || {
        let loader =
            Loader::new().limits(limits).embed("a.td", r#"include "b.td""#).embed("b.td", "");
        let records = loader.load_str("test.td", text)?;
        records.write_text(io::sink())?;
        // JSON spells out a dag again at each level, so a deep one is cut short.
        let written = records.write_json(vec![0; 4 << 20].as_mut_slice());
        assert!(written.err().is_none_or(|error| error.kind() == io::ErrorKind::WriteZero));
        Ok(())
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(2 << 20);
        thread.spawn_scoped(scope, work).unwrap().join().unwrap()
    })
}

#[track_caller]
fn assert_stopped_by(limit: &str, limits: Limits, text: &str) {
    let error = load(limits, text).expect_err(&text[..text.len().min(80)]);
    let stop = error.diagnostics().last().unwrap();
    assert_eq!(error.kind(), ErrorKind::Limit, "{}", stop.message());
    assert!(stop.to_string().contains(&format!("raise the `{limit}` limit")), "{}", stop.message());
    assert!(stop.location().is_some_and(|place| !place.marked().is_empty()), "{}", stop.message());
}

/// Each text is within the defaults, and over the lowered limit.
macro_rules! lowered_limits {
    ($($limit:ident = $value:expr, $texts:expr;)*) => {
        $(#[test]
        fn $limit() {
            let mut limits = Limits::default();
            limits.$limit = $value;
            let texts: &[&str] = &$texts;
            for text in texts {
                load(Limits::default(), text).unwrap();
                assert_stopped_by(stringify!($limit), limits, text);
            }
        })*
    };
}

lowered_limits! {
    nesting = 3, [
        "defvar a = [[[[1]]]];",
        "if 1 then if 1 then if 1 then if 1 then def A;",
        "defvar a = [[1]]; defvar b = [[a]];",
    ];
    recursion = 20, ["class F<int n> { int V = !if(n, F<!sub(n, 1)>.V, 0); } defvar a = F<20>;"];
    include_depth = 1, [r#"include "a.td""#];
    list_length = 3, [
        "defvar a = [1, 2, 3, 4];",
        "defvar a = !range(4);",
        "defvar a = !listsplat(0, 4);",
        "defvar a = [1, 2] # [3, 4];",
        "defvar a = !listflatten([[1, 2], [3, 4]]);",
        "defvar a = !con((? 1, 2), (? 3, 4));",
        "foreach n = 0...3 in def;",
    ];
    string_length = 3, [
        r#"defvar a = "ab" # "cd";"#,
        r#"defvar a = !interleave([1, 2], ", ");"#,
        r#"defvar a = !subst("a", "bb", "aa");"#,
        "defvar a = !repr([1, 2]);",
    ];
    bits_width = 3, ["def A { bits<4> B; }", "defvar a = 0b1111;", "defvar a = { 0b11, 0b11 };"];
    iterations = 3, [
        "foreach n = [1, 2] in foreach m = [1, 2] in def;",
        "defvar a = !foreach(n, !range(4), n);",
        "defvar a = !foldl(0, !range(4), total, n, n);",
    ];
    records = 3, [
        "def A; def B; def C; def D;",
        "multiclass M { def; def; } defm : M;",
        "class C<int n>; defvar a = !foreach(n, !range(4), C<n>);",
    ];
    megabytes = 1, [
        "defvar a = !listsplat(0, 1000000);",
        &format!("defvar a = [{}];", "0,".repeat(10_000)),
        r#"foreach n = 0...1999 in dump "";"#,
        "defvar a = !cast<list<bits<9999>>>(!range(99));",
        &format!("class C {{ {} }} multiclass M {{ foreach n = 0...999 in def X # n; }} defm A : M, C;", lines(999, |n, _| format!("int F{n};"))),
    ];
    steps = 1_000_000, [
        "defvar l = !range(2000); defvar a = !foreach(n, l, !size(!listremove(l, !range(n, !add(n, 1)))));",
        r#"defvar s = !interleave(!range(9000), ""); defvar a = !foreach(n, !range(999), !find(s, "x", n));"#,
        r#"defvar a = !match(!interleave(!range(400), ""), "[0-9]{1,99}x");"#,
        "foreach n = 0...999 in def { int N = !size(!range(n)); }",
    ];
    source_length = 20, ["// A comment counts too.", r#"include "b.td""#];
    printed_length = 10, ["def A { list<int> L = !range(9); }", "class A<list<int> l = !range(9)>;"];
}

#[test]
fn the_defaults_stop_huge_values_before_they_are_built() {
    for (limit, text) in [
        ("list_length", "defvar a = !range(9223372036854775807);"),
        ("list_length", "defvar a = !listsplat(0, 9223372036854775807);"),
        ("list_length", "defvar a = [1][0...9223372036854775807];"),
        ("list_length", "foreach n = 0...9223372036854775807 in def;"),
        ("iterations", "foreach a = 0...99999 in foreach b = 0...99999 in {}"),
        ("records", "foreach a = 0...1999 in foreach b = 0...1999 in def;"),
        ("printed_length", "def A { dag D = !foldl((?), !range(99), d, n, (? d, d)); }"),
        ("bits_width", "def A { bits<9223372036854775807> B; }"),
        ("string_length", r#"defvar a = !foldl("x", !range(99), s, n, s # s);"#),
    ] {
        assert_stopped_by(limit, Limits::default(), text);
    }
}

#[test]
fn text_may_nest_up_to_the_limit_and_no_further() {
    let limits = Limits::default();
    for (start, open, middle, close, end) in [
        ("def A { dag D = ", "(? ", "1", ")", "; }"),
        ("class A<int n> { int N = ", "!add(n, ", "1", ")", "; } def B : A<1>;"),
        ("class A<bit n> { int N = ", "!cond(n : ", "1", ")", "; } def B : A<1>;"),
        ("class A<int n> { int N = n; } defvar a = ", "A<", "1", ">.N", ";"),
        ("defvar a = ", "[ ", "1", "]", ";"),
        ("defvar a = ", "{", "1", "}", ";"),
        ("defvar l = [0]; defvar a = ", "l[", "0", "]", ";"),
        ("def A { ", "list<", "int", ">", " L; }"),
        ("", "foreach n = 0 in ", "def A;", "", ""),
        ("multiclass M<bit b> { ", "if b then ", "def A;", "", "} defm X : M<1>;"),
        ("", "if 0 then def; else ", "def A;", "", ""),
        ("class C { int N; } ", "let N = 1 in ", "def A : C;", "", ""),
    ] {
        let nested =
            |depth| [start, &open.repeat(depth), middle, &close.repeat(depth), end].concat();
        load(limits, &nested(limits.nesting - 2)).unwrap_or_else(|error| {
            panic!("{open}: {}", error.diagnostics()[0].message());
        });
        assert_stopped_by("nesting", limits, &nested(limits.nesting + 1));
    }
}

#[test]
fn runaway_recursion_is_stopped() {
    for step in [
        "R<!add(n, 1)>.V",
        "!cond(true : R<!add(n, 1)>.V)",
        "!head(!foreach(x, [n], R<!add(x, 1)>.V))",
        "!foldl(0, !listsplat(n, !add(!and(n, 0), 1)), total, x, R<!add(x, 1)>.V)",
    ] {
        let text = format!("class R<int n> {{ int V = {step}; }} def A : R<0>;");
        assert_stopped_by("recursion", Limits::default(), &text);
    }
}

#[test]
fn long_chains_that_need_no_nesting_in_the_text_are_safe() {
    const LENGTH: usize = 40_000;
    let limits = Limits::default();
    let deep_dag = format!("defvar d = !foldl((?), !range({LENGTH}), inner, n, (? inner));");
    load(limits, &format!("{deep_dag} def A {{ dag D = d; string S = !repr(d); }}")).unwrap();
    load(limits, &format!("defvar a = !add(1{});", ", 1".repeat(LENGTH))).unwrap();
    load(limits, &format!("defvar a = 1{};", "{0}".repeat(LENGTH))).unwrap();
    let pasted = format!("class A<string s> {{ string S = s{}; }}", " # s".repeat(LENGTH));
    load(limits, &format!(r#"{pasted} def B : A<"">;"#)).unwrap();

    let chained: String = (0..LENGTH).map(|n| format!("int F{n} = F{};", n + 1)).rev().collect();
    for text in [
        format!("{deep_dag} defvar e = !foreach(x, d, x);"),
        format!("def A {{ int First; int F{LENGTH} = 1; {chained} let First = F0; }}"),
    ] {
        assert_stopped_by("recursion", limits, &text);
    }
}

#[test]
fn a_costly_pattern_is_matched_quickly_or_refused() {
    let matching = |pattern: &str| {
        let text = format!(r#"assert !not(!match("{}", "{pattern}")), "";"#, "a".repeat(500));
        load(Limits::default(), &text).map_err(|error| error.diagnostics()[0].message().to_owned())
    };
    assert_eq!(matching("(a*)*b"), Ok(()));
    assert_eq!(matching(&format!("{}b{}", "(".repeat(1_000), ")".repeat(1_000))), Ok(()));
    assert!(matching("((a{255}){255}){255}").unwrap_err().contains("too large"));
    assert!(matching(r"(a*)(a*)(a*)\\1\\2\\3b").unwrap_err().contains("too long"));
}

#[test]
fn limits_that_no_stack_can_hold_still_load() {
    let mut limits = Limits::default();
    (limits.nesting, limits.recursion) = (usize::MAX, usize::MAX);
    load(limits, "class F<int n> { int V = !if(n, F<!sub(n, 1)>.V, 0); } def A : F<999>;").unwrap();
}

#[test]
fn errors_stop_after_twenty() {
    let text: String = (0..50).map(|n| format!("def : Missing{n};\n")).collect();
    assert_eq!(load(Limits::default(), &text).unwrap_err().diagnostics().len(), 20);
}

fn lines(count: usize, line: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|n| line(n, n + 1) + "\n").collect()
}

#[test]
fn a_limit_is_named_with_its_value_and_its_place() {
    let text =
        "class F<int n> { int V = !cond(!eq(n, 0) : 1, true : F<!sub(n, 1)>.V); }\ndef A : F<3>;";
    expect_test::expect![[r#"
        error: evaluation goes too deep: the limit is 30000
         --> test.td:1:26
          |
        1 | class F<int n> { int V = !cond(!eq(n, 0) : 1, true : F<!sub(n, 1)>.V); }
          |                          ^^^^^
          |
          = help: if this is meant, raise the `recursion` limit
          = help: only an `!if` on a template argument stops a recursion: `!cond` evaluates every arm
        note: in class `F`, used here
         --> test.td:1:54
          |
        1 | class F<int n> { int V = !cond(!eq(n, 0) : 1, true : F<!sub(n, 1)>.V); }
          |                                                      ^
        note: in class `F`, inherited here
         --> test.td:2:9
          |
        2 | def A : F<3>;
          |         ^"#]].assert_eq(&load(Limits::default(), text).unwrap_err().to_string());
}

#[test]
fn what_doubles_at_each_level_ends_at_once() {
    let limits = Limits::default();
    let diamonds =
        lines(99, |n, m| format!("class A{n}:C{n}; class B{n}:C{n}; class C{m}:A{n},B{n};"));
    assert_stopped_by("recursion", limits, &format!("class C0; {diamonds}"));

    let lists = lines(99, |n, m| format!("defvar l{m} = [l{n}, l{n}];"));
    let ty = format!("{}bit{}", "list<".repeat(100), ">".repeat(100));
    load(limits, &format!("defvar l0 = [1]; {lists} defvar a = !cast<{ty}>(l99);")).unwrap();

    let loops = lines(99, |n, m| {
        format!("defvar v{m} = !size(!foreach(x, l, v{n}) # !foreach(y, l, v{n}));")
    });
    let text =
        format!("multiclass M<list<int> l> {{ defvar v0 = !size(l); {loops} def X # v99; }}");
    load(limits, &text).unwrap();

    let include = |n| format!("include \"{n}\"\n").repeat(2);
    let loader = (0..99).fold(Loader::new(), |it, n| it.embed(n.to_string(), include(n + 1)));
    let mut limits = limits;
    limits.source_length = 1 << 20;
    let error = loader.embed("99", "").limits(limits).load_str("a.td", &include(0)).unwrap_err();
    assert!(error.to_string().contains("raise the `source_length` limit"), "{error}");
}

#[test]
#[cfg(unix)]
fn a_file_without_an_end_is_refused() {
    let mut limits = Limits::default();
    limits.source_length = 10_000;
    assert_stopped_by("source_length", limits, r#"include "/dev/zero""#);
}

/// Steps and megabytes stand for time and memory, and do not depend on the machine.
#[test]
fn long_inputs_take_steps_and_memory_in_proportion() {
    const COUNT: usize = 5_000;
    let joined = |item: &dyn Fn(usize) -> String, by| Vec::from_iter((0..COUNT).map(item)).join(by);
    let (strings, lists) = (|_| "\"abcdefgh\"".to_owned(), |n| format!("[{n}]"));
    let parameters = joined(&|n| format!("int p{n}"), ",");
    let fields = joined(&|n| format!("int F{n} = p{n};"), "");
    let mut limits = Limits::default();
    (limits.steps, limits.megabytes) = (1_000 * COUNT, 16);
    for text in [
        format!("defvar a = !strconcat({});", joined(&strings, ",")),
        format!("defvar a = {};", joined(&strings, "#")),
        format!("defvar a = !listconcat({});", joined(&lists, ",")),
        format!("defvar a = {};", joined(&lists, "#")),
        format!("defvar a = !con({});", joined(&|n| format!("(? {n})"), ",")),
        format!(
            "class A<{parameters}> {{ {fields} }} def : A<{}>;",
            joined(&|n| format!("p{n} = 1"), ",")
        ),
        format!("class B; {}", joined(&|n| format!("class C{n}; class C{n} : B;"), "")),
    ] {
        load(limits, &text).unwrap_or_else(|error| panic!("{}: {error}", &text[..30]));
    }
}

#[test]
fn a_message_stays_short_whatever_it_quotes() {
    let far_along = format!("defvar s = \"{}\"; def A : Missing;", "é".repeat(50_000));
    let error = load(Limits::default(), &far_along).unwrap_err();
    expect_test::expect![[r#"
        error: unknown class `Missing`
         --> test.td:1:50024
          |
        1 | ...éééééééééééééééééééééééééééééééééééééééééééééééééé"; def A : Missing;
          |                                                                 ^^^^^^^"#]]
    .assert_eq(&error.to_string());
    assert!(error.diagnostics()[0].to_colored_string().contains("test.td:1:50024"));

    let long = r#"assert false, !foldl("a", !range(20), s, n, s # s);"#;
    assert!(load(Limits::default(), long).unwrap_err().to_string().len() < 2_500);

    let mut limits = Limits::default();
    limits.megabytes = 1;
    let error = load(limits, r#"foreach n = 0...1999 in dump "";"#).unwrap_err();
    assert_eq!(error.diagnostics().len(), 101);
}

/// Each of these would need gigabytes if every step were stored whole.
#[test]
fn a_list_that_is_grown_a_second_time_takes_steps_in_proportion() {
    let mut limits = Limits::default();
    limits.steps = 12_000_000;
    for body in ["total # [n]", "!if(!ge(n, 0), [n] # total, total)"] {
        let text = format!(
            "class Grown<int turn> {{
               list<int> L = !foldl([]<int>, !range(!mul(turn, 0), 20000), total, n, {body});
             }}
             def A : Grown<0>; def B : Grown<1>;"
        );
        let records = Loader::new().limits(limits).load_str("a.td", &text).unwrap();
        let list = |def| records.require_def(def).unwrap().require_field("L").unwrap().value();
        assert!(list("A") == list("B"));
    }
}

#[test]
fn a_value_that_grows_a_piece_at_a_time_takes_memory_in_proportion() {
    const STEPS: usize = 20_000;
    let appends: String = (0..STEPS)
        .map(|n| format!("let append L = [{n}]; let prepend S = \"{}\";", n % 10))
        .collect();
    let text = format!(
        r#"def op; defvar all = !range({STEPS});
        def A {{
          list<int> Back = !foldl([]<int>, all, total, n, total # [n]);
          list<int> Front = !foldl([]<int>, all, total, n, !if(!ge(n, 0), [n] # total, total));
          string Text = !foldl("", all, total, n, "<" # total # !and(n, 7));
          dag Dag = !foldl((op), all, total, n, !con(total, (op n)));
        }}
        def B {{ list<int> L = []; string S = ""; {appends} }}
        def C {{ list<int> L = all; string S = !interleave(!foreach(n, A.Front, !sub(n, !mul(!div(n, 10), 10))), ""); }}"#
    );
    let mut limits = Limits::default();
    limits.megabytes = 40;
    let records = Loader::new().limits(limits).load_str("a.td", &text).unwrap();
    let value =
        |def, field| records.require_def(def).unwrap().require_field(field).unwrap().value();
    // Equal values are one value, however they were made.
    assert!(value("A", "Back") == value("C", "L") && value("B", "L") == value("C", "L"));
    assert!(value("B", "S") == value("C", "S"));
    assert_eq!(value("A", "Front").to::<Vec<usize>>().unwrap(), Vec::from_iter((0..STEPS).rev()));
    let digits: String = (0..STEPS).map(|n| (n % 8).to_string()).collect();
    assert_eq!(value("A", "Text").to::<&str>().unwrap(), "<".repeat(STEPS) + &digits);
    let arguments = Vec::from_iter((0..STEPS).map(|n| n.to_string())).join(", ");
    assert_eq!(value("A", "Dag").to_string(), format!("(op {arguments})"));
    records.write_text(std::io::sink()).unwrap();
}
