//! `--diff`: what counts as a change, and how it reads.

use expect_test::expect;

use crate::Project;

pub(crate) fn sides(old: &str, new: &str) -> Project {
    Project::with(&[("a.td", old), ("b.td", new)])
}

/// The report on `text` with the first `from` replaced by `to`.
pub(crate) fn edited(text: &str, from: &str, to: &str) -> String {
    sides(text, &text.replacen(from, to, 1)).run("--diff a.td b.td").differences()
}

const LOADS: &str = r#"class Inst<string asm> { string Asm = asm; int Size = 4; }
class Load<string name>
    : Inst<name # " $r, [$s];">;
multiclass Loads<string name> {
  def _R : Load<name # ".r">;
  def _I : Load<name # ".i">;
}
defm LD8 : Loads<"ld.b8">;
defm LD16 : Loads<"ld.b16">;
def NOP : Inst<"nop">;
"#;

#[test]
fn records_with_one_change_are_grouped_under_the_edited_line() {
    expect![[r#"
        Records: 4 changed, 0 renamed, 0 added, 0 removed, 1 the same
        --- a.td
        +++ b.td

        4 records: Asm
          at b.td:3  : Inst<name # " $r, [$s + 0];">;
          Asm, as in the first record:
        -   "ld.b8.r $r, [$s];"
        +   "ld.b8.r $r, [$s + 0];"
          in LD8_R  LD8_I  LD16_R  LD16_I
    "#]]
    .assert_eq(&edited(LOADS, "[$s]", "[$s + 0]"));
}

#[test]
fn one_edit_inside_different_words_is_one_group() {
    let text = r#"foreach op = ["add", "xor"] in def op { string Asm = "v" # op # "i"; }"#;
    for (from, to) in [(r#""i""#, r#"".imm""#), (r#""v""#, r#""s_""#)] {
        assert!(edited(text, from, to).contains("\n2 records: Asm\n"), "{to}");
    }
}

#[test]
fn long_values_are_narrowed() {
    let numbers = |odd: usize| {
        (0..100)
            .map(|n| if n % 60 == 20 { odd } else { n }.to_string())
            .collect::<Vec<_>>()
            .join(", ")
    };
    let text = |odd| {
        let all = numbers(odd);
        format!(
            "def op; def A {{\nlist<int> L = [{all}];\ndag D = (op (op {all}));\nstring S = \"{all}\";\nbits<64> B = !shl({odd}, 40);\n}}"
        )
    };
    expect![[r#"
        Records: 1 changed, 0 renamed, 0 added, 0 removed, 1 the same
        --- a.td
        +++ b.td

        A: B{41-40}, D, L, S
          at b.td:5  bits<64> B = !shl(503, 40);
          at b.td:3  dag D = (op (op 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 503, 21, 22, 23, 24, 25,…
          at b.td:2  list<int> L = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 503, 21, 22, 23, 24, 25, …
          at b.td:4  string S = "0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 503, 21, 22, 23, 24, 25, 26,…
          B{41-40}: 0b00 -> 0b11
          D:
        -   …11, 12, 13, 14, 15, 16, 17, 18, 19, 500, 21, 22, 23, 24, 25, 26, 27, 28, 29,…
        +   …11, 12, 13, 14, 15, 16, 17, 18, 19, 503, 21, 22, 23, 24, 25, 26, 27, 28, 29,…
        -   …71, 72, 73, 74, 75, 76, 77, 78, 79, 500, 81, 82, 83, 84, 85, 86, 87, 88, 89,…
        +   …71, 72, 73, 74, 75, 76, 77, 78, 79, 503, 81, 82, 83, 84, 85, 86, 87, 88, 89,…
          L:
        -   …11, 12, 13, 14, 15, 16, 17, 18, 19, 500, 21, 22, 23, 24, 25, 26, 27, 28, 29,…
        +   …11, 12, 13, 14, 15, 16, 17, 18, 19, 503, 21, 22, 23, 24, 25, 26, 27, 28, 29,…
        -   …71, 72, 73, 74, 75, 76, 77, 78, 79, 500, 81, 82, 83, 84, 85, 86, 87, 88, 89,…
        +   …71, 72, 73, 74, 75, 76, 77, 78, 79, 503, 81, 82, 83, 84, 85, 86, 87, 88, 89,…
          S:
        -   …11, 12, 13, 14, 15, 16, 17, 18, 19, 500, 21, 22, 23, 24, 25, 26, 27, 28, 29,…
        +   …11, 12, 13, 14, 15, 16, 17, 18, 19, 503, 21, 22, 23, 24, 25, 26, 27, 28, 29,…
        -   …71, 72, 73, 74, 75, 76, 77, 78, 79, 500, 81, 82, 83, 84, 85, 86, 87, 88, 89,…
        +   …71, 72, 73, 74, 75, 76, 77, 78, 79, 503, 81, 82, 83, 84, 85, 86, 87, 88, 89,…
    "#]]
    .assert_eq(&sides(&text(500), &text(503)).run("--diff a.td b.td").differences());
}

#[test]
fn fields_types_and_classes_count() {
    let old = "class C; class D;\ndef A : C { int Gone = 1; int Wider = 2; string Text = \"a\"; }";
    let new = "class C; class D;\ndef A : D { bit New = 1; bits<2> Wider = 2; code Text = [{a}]; }";
    expect![[r#"
        Records: 1 changed, 0 renamed, 0 added, 0 removed, 0 the same
        --- a.td
        +++ b.td

        A: classes, Gone, New, Text, Wider
          at b.td:2  def A : D { bit New = 1; bits<2> Wider = 2; code Text = [{a}]; }
          classes: C -> D
        - int Gone = 1
        + bit New = 1
          Text:
        -   "a"
        +   [{a}]
          type of Wider: int -> bits<2>
          Wider: 2 -> 0b10
    "#]]
    .assert_eq(&sides(old, new).run("--diff a.td b.td").differences());
}

#[test]
fn a_change_inside_an_anonymous_record_shows_at_its_users() {
    let text = "class Align<int n> { int Bytes = !mul(n, 8); }
class Call<list<Align> aligns> { list<Align> Aligns = aligns; }
def f : Call<[Align<0>, Align<1>]>;
def g : Call<[Align<1>]>;
def h : Call<[Align<0>]>;";
    expect![[r#"
        Records: 2 changed, 0 renamed, 0 added, 0 removed, 1 the same
        --- a.td
        +++ b.td

        2 records: Aligns[1].Bytes
          at b.td:1  class Align<int n> { int Bytes = !mul(n, 4); }
          Aligns[1].Bytes: 8 -> 4
          in f  g
    "#]]
    .assert_eq(&edited(text, "8", "4"));
}

const PATTERNS: &str = "def add; def sub; def mul; def ADD; def SUB; def MUL; def GPR;
class Pat<dag from, dag to> { dag From = from; dag To = to; int Cost = 0; }
def : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;
def : Pat<(sub GPR:$a, GPR:$b), (SUB $a, $b)>;
";

#[test]
fn an_edited_anonymous_def_is_changed() {
    expect![[r#"
        Records: 1 changed, 0 renamed, 0 added, 0 removed, 8 the same
        --- a.td
        +++ b.td

        anonymous Pat: To
          at b.td:4  def : Pat<(sub GPR:$a, GPR:$b), (SUB $b, $a)>;
          To:
        -   (SUB ?:$a, ?:$b)
        +   (SUB ?:$b, ?:$a)
          in anonymous Pat (sub GPR:$a, GPR:$b)  b.td:4
    "#]]
    .assert_eq(&edited(PATTERNS, "(SUB $a, $b)", "(SUB $b, $a)"));
    let plain = "class Tag<int n> { int N = n; } def : Tag<1>; def : Tag<2>;";
    assert!(
        edited(plain, "<2>", "<3>")
            .starts_with("Records: 1 changed, 0 renamed, 0 added, 0 removed")
    );
}

#[test]
fn an_unrelated_anonymous_def_is_added() {
    expect![[r#"
        Records: 0 changed, 0 renamed, 1 added, 1 removed, 8 the same
        --- a.td
        +++ b.td

        1 added: Pat
          at b.td:4  def : Pat<(mul 1, 2), (MUL 3)>;
        + anonymous Pat
        +   From = (mul 1, 2)
        +   To = (MUL 3)

        1 removed: Pat
          was at a.td:4  def : Pat<(sub GPR:$a, GPR:$b), (SUB $a, $b)>;
        - anonymous Pat (sub GPR:$a, GPR:$b)  a.td:4
    "#]]
    .assert_eq(&edited(PATTERNS, "(sub GPR:$a, GPR:$b), (SUB $a, $b)", "(mul 1, 2), (MUL 3)"));
    let twice = edited(PATTERNS, "def : Pat", "foreach i = [1, 2] in def : Pat");
    assert!(twice.starts_with("Records: 0 changed, 0 renamed, 1 added, 0 removed"), "{twice}");
}

#[test]
fn a_renamed_record_is_renamed_and_its_users_follow() {
    let text = r#"class Reg<int n> { int N = n; string Name = NAME; }
class Pair<Reg low> { Reg Low = low; }
def OLD_R : Reg<7>;
def OLD_P : Pair<OLD_R>;
def User { list<Pair> Pairs = [OLD_P]; int Other = 1; }"#;
    let project = sides(text, &text.replace("OLD", "NEW"));
    expect![[r#"
        Records: 0 changed, 2 renamed, 0 added, 0 removed, 1 following a rename, 0 the same
        --- a.td
        +++ b.td

        1 renamed: Pair
          OLD_P -> NEW_P

        1 renamed: Reg
          OLD_R -> NEW_R

        1 record with no change but a new name in a field
          User

        OLD_R -> NEW_R: Name
          at b.td:3  def NEW_R : Reg<7>;
          Name:
        -   "OLD_R"
        +   "NEW_R"
    "#]]
    .assert_eq(&project.run("--diff a.td b.td").differences());
    assert!(project.run("--diff a.td b.td --field Pairs").differences().contains("User"));
    assert_eq!(project.run("--diff a.td b.td --field Other").output(), "");
}

#[test]
fn anonymous_numbers_in_names_and_strings_do_not_count() {
    let text = "class C<int n> { int N = n; }
        multiclass M { def _a { string Own = NAME # \"_x\"; string Other = !cast<string>(C<1>); } }
        defm : M;";
    let renumbered = text.replace("multiclass", "defvar unused = C<9>; multiclass");
    assert_eq!(sides(text, &renumbered).run("--diff a.td b.td").output(), "");
    assert!(edited(text, "C<1>", "C<2>").contains("Other"));
    // A number that the source spells out is the user's own text.
    let spelt = "class C; def : C; def : C; def A { string S = \"anonymous_0\"; }";
    assert!(edited(spelt, "_0", "_1").contains("anonymous_1"));
}

#[test]
fn cyclic_deep_and_shared_values_are_compared() {
    let cycle = "class B; class Link<B to, int n> { B To = to; int N = n; }
        class A<int n> : B { B Own = !cast<B>(NAME); Link L = Link<Own, n>; }
        def : A<1>; def : A<2>;";
    let swapped = cycle.replace("A<1>; def : A<2>", "A<2>; def : A<1>");
    assert!(
        sides(cycle, &swapped).run("--diff a.td b.td").output().contains("2 the same; 1 moved")
    );
    assert!(edited(cycle, "A<2>", "A<3>").contains("L.N: 2 -> 3"));

    let chain =
        "class T; class Leaf<int n> : T { int N = n; } class Node<T t> : T { T L = t; T R = t; }
        def A { Node Top = !foldl(Node<Leaf<1>>, !range(5000), t, i, Node<t>); }";
    assert!(edited(chain, "Leaf<1>", "Leaf<2>").contains(".N: 1 -> 2"));

    let doubling = "def op; def A { dag D = !foldl((op 1), !range(80), d, i, (op d, d)); }";
    let project = sides(doubling, &doubling.replace("op 1", "op 2"));
    assert!(project.run("--diff a.td b.td").differences().len() < 20_000);
}

#[test]
fn edits_at_both_ends_of_a_huge_list_are_shown() {
    let text = |ends| format!("def A {{ list<int> L = {ends} # !range(20000) # {ends}; }}");
    let report = |new| sides(&text("[-1]"), &text(new)).run("--diff a.td b.td").differences();
    assert_eq!(report("[-2]").matches("-2").count(), 2 + 2, "twice in the source line");
    assert!(report("[-2, -3]").contains("\n+   [-2, -3, 0, 1, "), "{}", report("[-2, -3]"));
}

#[test]
fn filters_apply() {
    let project = sides(LOADS, &LOADS.replace("= 4", "= 8").replace("nop", "noop"));
    let changed = |flags| {
        project.json_report(&format!("--diff a.td b.td {flags}"))["counts"]["changed"].clone()
    };
    assert_eq!(changed(""), 5);
    assert_eq!(changed("--class Load"), 4);
    assert_eq!(changed("--name *_R"), 2);
    assert_eq!(changed("--field Asm"), 1);
    assert_eq!(changed("--where Asm=nop"), 1);
    assert_eq!(project.run("--diff a.td b.td --class Load --field Asm").output(), "");
    assert!(project.run("--diff a.td b.td --class Lod").trouble().contains("`Load`?"));
}

#[test]
fn each_side_has_its_own_includes() {
    let root = "include \"size.td\" def A { int Size = size; }";
    let project = Project::with(&[
        ("a.td", root),
        ("1/size.td", "defvar size = 1;"),
        ("2/size.td", "defvar size = 2;"),
    ]);
    let report = project.run("--diff --old-include 1 -I 2 a.td a.td").differences();
    assert!(report.contains("Size: 1 -> 2"), "{report}");
    let report = project.run("-diff a.td a.td -new-include=1 -I 2").differences();
    assert!(report.contains("Size: 2 -> 1"), "{report}");
}

#[test]
fn trouble_is_status_2_and_names_the_side() {
    let project = sides("def A;", "def A : Nothing;");
    let message = project.run("--diff a.td b.td").trouble();
    assert!(message.contains("b.td:1:9") && message.contains("the new side, `b.td`"), "{message}");
    let message = project.run("--diff b.td a.td").trouble();
    assert!(message.contains("the old side, `b.td`") && !message.contains("new side"), "{message}");
    let message = project.run("--diff b.td absent.td").trouble();
    assert!(message.contains("old side") && message.contains("new side"), "{message}");
    for wrong in
        ["--diff a.td", "--diff a.td a.td --format html", "--diff a.td a.td --table", "--diff - -"]
    {
        project.run(wrong).trouble();
    }
    project.run("a.td --format json").failure();
}

#[test]
fn json_has_every_value() {
    let old = "class Box<int n> { int N = n; }\ndef A { string S = \"x y\"; }\ndef Gone { Box B = Box<1>; }";
    let new = "class Box<int n> { int N = n; }\ndef A { string S = \"x z\"; }";
    expect![[r#"
        {"version":1,"old":"a.td","new":"b.td","counts":{"changed":1,"renamed":0,"added":0,"removed":1,"following":0,"same":0},
        "groups":[{"source":{"side":"new","file":"b.td","line":2,"text":"def A { string S = \"x z\"; }"},"sources":[{"side":"new","file":"b.td","line":2,"text":"def A { string S = \"x z\"; }"}],"changes":[{"kind":"value","path":"S","removed":["y"],"added":["z"]}],"records":[{"name":"A","anonymous":false,"file":"b.td","line":2,"old_name":"A","values":[{"path":"S","old":"\"x y\"","new":"\"x z\""}]}]}],
        "renamed":[],
        "following":[],
        "added":[],
        "removed":[{"name":"Gone","anonymous":false,"file":"a.td","line":3,"classes":[],"fields":[{"name":"B","type":"Box","value":"Box#42a4408120e3"}]}],
        "moved":[],
        "flips":[],
        "anonymous":{"Box#42a4408120e3":{"classes":["Box"],"fields":[{"name":"N","type":"int","value":"1"}]}},
        "warnings":[],
        "differs":true,"sources":"edited","ignored_fields":[],"remarks":[]}
    "#]].assert_eq(&sides(old, new).run("--diff a.td b.td --format json").differences());
}

#[test]
fn markdown_has_collapsible_groups() {
    let project = sides(LOADS, &LOADS.replace("= 4", "= 8"));
    expect![[r#"
        ### Records: 5 changed, 0 renamed, 0 added, 0 removed, 0 the same

        <p>From <code>a.td</code> to <code>b.td</code></p>

        #### Changed

        <details><summary><code>5 records: Size</code></summary>

        ```diff
          at b.td:1  class Inst<string asm> { string Asm = asm; int Size = 8; }
          Size: 4 -> 8
          in LD8_R  LD8_I  LD16_R  LD16_I  NOP
        ```

        </details>
    "#]]
    .assert_eq(&project.run("--diff a.td b.td --format markdown").differences());
}

#[test]
fn a_long_report_is_condensed_unless_it_is_asked_for_in_full() {
    let text = |step| format!("foreach i = 1...400 in def R#i {{ int N = !mul(i, {step}); }}");
    let project = sides(&text(1), &text(2));
    expect![[r#"
        Records: 400 changed, 0 renamed, 0 added, 0 removed, 0 the same
        --- a.td
        +++ b.td
        This report is condensed: narrow it with --class, --field or --name, or add --full.

        Changed records by field
              400  N

        R1: N
          at b.td:1  foreach i = 1...400 in def R#i { int N = !mul(i, 2); }
          N: 1 -> 2

        R2: N
          at b.td:1  foreach i = 1...400 in def R#i { int N = !mul(i, 2); }
          N: 2 -> 4

        R3: N
          at b.td:1  foreach i = 1...400 in def R#i { int N = !mul(i, 2); }
          N: 3 -> 6

        R4: N
          at b.td:1  foreach i = 1...400 in def R#i { int N = !mul(i, 2); }
          N: 4 -> 8

        R5: N
          at b.td:1  foreach i = 1...400 in def R#i { int N = !mul(i, 2); }
          N: 5 -> 10

        395 records: N, in 395 smaller groups not shown
          in R6  R7  R8  R9  R10  R11  R12  R13  R14  R15  R16  R17  R18  R19  R20  R21  R22  R23  R24  R25  R26  R27  R28
             R29  R30  R31  R32  R33  R34  R35  R36  R37  R38  R39  R40  R41  R42  R43  R44  R45  R46  R47  R48  R49  R50
             R51  R52  R53  R54  R55  R56  R57  R58  R59  R60  R61  R62  R63  R64  R65  R66  R67  R68  R69  R70  R71  R72
            … and 328 more records
    "#]].assert_eq(&project.run("--diff a.td b.td").differences());
    assert_eq!(project.run("--diff a.td b.td --full").differences().matches(" -> ").count(), 400);
    assert_eq!(project.json_report("--diff a.td b.td")["groups"].as_array().unwrap().len(), 400);
}

#[test]
fn a_long_report_folds_the_rarer_classes() {
    let text: String = (0..320).map(|n| format!("class C{n}; def D{n} : C{n};\n")).collect();
    let project = sides("", &text);
    let report = project.run("--diff a.td b.td").differences();
    assert_eq!(report.matches(" added: C").count(), 15, "{report}");
    assert!(report.contains("\n305 added, of 305 more classes\n"), "{report}");
    let full = project.run("--diff a.td b.td --full").differences();
    assert_eq!(full.matches(" added: C").count(), 320);
}

#[test]
fn a_long_report_does_not_blame_a_line_that_is_about_another_field() {
    let text = |other, name| {
        format!(
            "defvar name = \"{name}\";\nclass C<int n> {{\nstring Asm = name;\n\
             int Other = !mul(n, {other});\n}}\nforeach i = 1...400 in def R#i : C<i>;"
        )
    };
    let report = sides(&text(1, "ld"), &text(2, "st")).run("--diff a.td b.td").differences();
    assert!(report.contains("400 records: Asm\n  at b.td:1  defvar name"), "{report}");
}

#[test]
fn markdown_fits_a_comment_and_says_what_it_left_out() {
    let text = |value| -> String {
        (0..900).map(|i| format!("def R{i} {{ int N{i} = {value}; }}\n")).collect()
    };
    let project = sides(&text(1), &(text(2) + "def Extra;"));
    let comment = project.run("--diff a.td b.td --format markdown").differences();
    assert!((60_000..=65_536).contains(&comment.len()), "{}", comment.len());
    let note =
        format!("Left out: the last {} groups of 900", 900 - comment.matches("1 -> 2").count());
    assert!(comment.contains(&note) && comment.contains("+ Extra"), "{note}");
}

#[test]
fn text_from_records_stays_text() {
    let nasty = "\u{1b}[31m\u{9b}\u{202e}</details><b>@all";
    let text = |n| {
        format!(
            "def \"{nasty}\" {{ code C = [{{\n````\n{n}\n```\n{nasty}}}]; string S = \"{n}{nasty}\"; }}"
        )
    };
    let project = sides(&text(1), &text(2));
    for format in ["text", "markdown", "json"] {
        let report = project.run(&format!("--diff a.td b.td --format {format}")).differences();
        assert!(!report.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{report}");
    }
    let comment = project.run("--diff a.td b.td --format markdown").differences();
    let parts: Vec<_> = comment.split("\n`````").collect();
    let outside = [parts[0], parts[2]].concat();
    assert_eq!((parts.len(), outside.matches("</details>").count()), (3, 1), "{comment}");
    assert!(!outside.contains(['@', '`']) && !outside.contains("<b>"), "{comment}");
    assert_eq!(project.json_report("--diff a.td b.td")["groups"][0]["records"][0]["name"], nasty);
}

#[test]
fn a_rename_is_followed_through_an_anonymous_def_that_holds_itself() {
    let text = r#"class Node;
def OLD { int N = 1; }
class Ring<dag uses> : Node { list<Node> Next = [!cast<Node>(NAME)]; dag Uses = uses; }
multiclass Rings { def _ring : Ring<(OLD)>; def _user { Node First = !cast<Node>(NAME # "_ring"); } }
defm : Rings;"#;
    let report = sides(text, &text.replace("OLD", "NEW")).json_report("--diff a.td b.td");
    let counts =
        ["changed", "renamed", "added", "removed", "following"].map(|it| &report["counts"][it]);
    assert_eq!(counts, [0, 1, 0, 0, 2]);
}

#[test]
fn a_large_report_does_not_depend_on_the_threads() {
    let text = |prefix: &str, step: u32| {
        format!(
            r#"def op; class Pat<dag d, string s> {{ dag D = d; string S = s; }}
            foreach n = 0...699 in {{
              def Kept # n {{ list<int> L = [n, !and(!mul(n, {step}), 127)]; }}
              def {prefix}_ # n : Pat<(op n, {step}), "load " # n>;
              def : Pat<(op n, (op n, {step})), "store " # n>;
            }}"#
        )
    };
    let project = sides(&text("Old", 1), &text("New", 2));
    for format in ["text --full", "markdown", "json"] {
        let [one, three] = [1, 3].map(|threads| {
            project
                .run(&format!("--diff a.td b.td --threads {threads} --format {format}"))
                .differences()
        });
        assert!(one == three, "{format}");
    }
    let counts = &project.json_report("--diff a.td b.td")["counts"];
    assert_eq!(["changed", "renamed", "added", "removed"].map(|it| &counts[it]), [1394, 700, 0, 0]);
}

#[test]
fn json_is_whole_when_its_values_are_long_and_its_anonymous_records_nest() {
    let text = r#"class Inner<int n> { int N = n; } class Outer<int n> { Inner I = Inner<n>; }
        defvar long = !foldl("x", !range(15), text, _, text # text);
        foreach n = 0...299 in
          def D # n { Outer O = Outer<n>; string S = !if(!lt(n, 100), long, "") # n; }"#;
    let project = sides("", text);
    let [one, three] = [1, 3].map(|threads| {
        project.run(&format!("--diff a.td b.td --format json --threads {threads}")).differences()
    });
    assert!(one == three);
    assert_eq!(one.matches(r#"":{"classes":"#).count(), 600, "each label is written once");

    let report: serde_json::Value = serde_json::from_str(&one).unwrap();
    let value = |def: &serde_json::Value, slot: usize| {
        def["fields"][slot]["value"].as_str().unwrap().to_owned()
    };
    let added = report["added"].as_array().unwrap();
    assert_eq!(added.len(), 300);
    for (n, def) in added.iter().enumerate() {
        let outer = &report["anonymous"][value(def, 0)];
        assert_eq!(value(&report["anonymous"][value(outer, 0)], 0), n.to_string());
        let long = "x".repeat(if n < 100 { 1 << 15 } else { 0 });
        assert!(value(def, 1) == format!("\"{long}{n}\""), "D{n}");
    }
}

#[test]
fn many_renames_are_grouped_by_the_edit_to_their_names() {
    let text = r#"class A<int n> { int N = n; } class B<int n> { int M = n; }
        foreach n = 0...3 in { def LOAD_é # n : A<n>; def ST_é # n : B<n>; }"#
        .replace("LOAD_é", r#""LOAD_é""#)
        .replace("ST_é", r#""ST_é""#);
    for (to, title) in [("_è", r#"with "è" for "é""#), ("_", r#"by dropping "é""#)] {
        let report = sides(&text, &text.replace("_é", to)).run("--diff a.td b.td").differences();
        assert!(report.contains(&format!("\n8 renamed, {title}\n")), "{report}");
        assert_eq!(report.matches(" -> ").count(), 8, "{report}");
    }
}

#[test]
fn a_line_end_in_code_reads_otherwise_than_its_escape() {
    let report = edited(r"def A { code C = [{a\nb}]; }", r"\n", "\n");
    assert!(report.contains(r"[{a\\nb}]") && report.contains(r"[{a\nb}]"), "{report}");
}

#[test]
fn filters_that_match_only_classes_used_as_values_are_trouble() {
    let text = "class Align<int n> { int Bytes = n; } def X { list<Align> All = [Align<8>]; }";
    let project = sides(text, &text.replace('8', "16"));
    for filter in ["--field Bytes", "--class Align", "--where Bytes=16"] {
        let message = project.run(&format!("--diff a.td b.td {filter}")).trouble();
        assert!(message.contains("only classes used as values"), "{message}");
    }
}

#[test]
fn a_tree_does_not_lend_its_files_to_the_other_side() {
    let project = Project::with(&[
        ("old/root.td", r#"include "part.td""#),
        ("old/part.td", "def A { int X = 1; }"),
        ("old/td/deep.td", r#"include "part.td""#),
        ("new/root.td", r#"include "part.td""#),
        ("new/part.td", "def A { int X = 2; }"),
        ("new/td/deep.td", r#"include "part.td""#),
    ]);
    let run = |args: &str| {
        crate::run_in(&project.path().join("new"), &Vec::from_iter(args.split(' ')), "")
    };
    for args in ["../old/root.td root.td", "../old/td/deep.td td/deep.td --old-include ../old"] {
        assert!(run(&format!("--diff {args}")).differences().contains("X: 1 -> 2"), "{args}");
    }
    let message = run("--diff ../old/td/deep.td td/deep.td").stderr;
    assert!(message.contains("the old side reads `part.td` from the working folder"), "{message}");
}
