//! The filters, `--table`, `--explain` and `--stable`.

use expect_test::expect;

use crate::Project;

const LOADS: &str = r#"class Inst<string asm, int size = 4> {
  string Asm = asm;
  int Size = size;
  bits<8> Code = 0;
  list<int> Uses = [1];
}
class Slow { bit IsSlow = true; }
multiclass Modes<string name, list<string> modes> {
  foreach mode = modes in
    def _#mode : Inst<name # "." # mode> {
      let Code{3-0} = !size(mode);
      let Size = 8;
      let append Uses = [2];
    }
}
multiclass Loads<int width, list<string> modes = ["clamp", "trap"]> {
  defm _B#width : Modes<"ld.b" # width, modes>, Slow;
}
let Size = 16 in
defm LD : Loads<8>;
def NOP : Inst<"nop", 2>;
"#;

fn run(args: &str) -> crate::Run {
    Project::with(&[("a.td", LOADS)]).run(&format!("a.td {args}"))
}

#[test]
fn filters_choose_the_same_defs_in_every_dump() {
    for (filter, expected) in [
        ("--name LD_*", "LD_B8_clamp LD_B8_trap"),
        ("--name *_[a-d]* --name N?P", "LD_B8_clamp NOP"),
        ("--class Slow --name *trap", "LD_B8_trap"),
        ("--field Is*", "LD_B8_clamp LD_B8_trap"),
        ("--where Size=0x10 --where Code=5", "LD_B8_clamp"),
        ("--where IsSlow=true --where Code=0b100", "LD_B8_trap"),
        ("--where Asm=nop --where Asm=\"nop\" --where Uses=[1]", "NOP"),
        ("--where Uses=[1,2]", "LD_B8_clamp LD_B8_trap"),
    ] {
        for dump in ["--dump", "--stable"] {
            let text = run(&format!("{dump} {filter}")).output();
            let names =
                text.lines().filter_map(|line| line.strip_prefix("def ")?.split(' ').next());
            assert_eq!(names.collect::<Vec<_>>().join(" "), expected, "{filter}");
        }
        let json: serde_json::Value =
            run(&format!("--dump-json {filter}")).output().parse().unwrap();
        let names: Vec<_> = expected.split(' ').collect();
        assert_eq!(json["!instanceof"]["Inst"], serde_json::json!(names), "{filter}");
        assert_eq!(json.as_object().unwrap().len(), names.len() + 2, "{filter}");
    }
}

#[test]
fn a_dump_shows_only_the_chosen_fields() {
    expect![[r#"
        ------------- Classes -----------------
        class Inst<string Inst:asm = ?, int Inst:size = 4> {
          string Asm = Inst:asm;
          int Size = Inst:size;
        }
        ------------- Defs -----------------
        def NOP {	// Inst
          string Asm = "nop";
          int Size = 2;
        }
    "#]]
    .assert_eq(&run("--name NOP --name Inst --field Size,Asm").output());
    expect![[r#"
        {"!instanceof":{"Inst":["NOP"],"Slow":[]},"!tablegen_json_version":1,"NOP":{"!anonymous":false,"!fields":[],"!locs":["a.td:21"],"!name":"NOP","!superclasses":["Inst"],"Size":2}}
    "#]].assert_eq(&run("--name NOP --field Size --dump-json").output());
}

#[test]
fn a_filter_that_matches_nothing_suggests_near_names() {
    let wrong = [
        "--name NOPE",
        "--name ld_b8*",
        "--name LD_B9*",
        "--class Inzt",
        "--field Sise",
        "--where Sise=1",
        "--where Asm=nup",
        "--where Size=3",
        "--name NOP --class Slow",
        "--name Inst --table",
        "--explain NOPE",
        "--explain NOP.Sise",
    ];
    expect![[r#"
        error: no def's name matches `NOPE`
         |
         = help: did you mean `NOP`?

        error: no def's name matches `ld_b8*`
         |
         = help: did you mean `LD_B8_clamp`, `LD_B8_trap`?

        error: no def's name matches `LD_B9*`
         |
         = help: did you mean `LD_B8_clamp`, `LD_B8_trap`?

        error: there is no class `Inzt`
         |
         = help: did you mean `Inst`?

        error: no def has a field `Sise`
         |
         = help: did you mean `Size`?

        error: no def has a field `Sise`
         |
         = help: did you mean `Size`?

        error: no def has `Asm` = `nup`
         |
         = help: did you mean `nop`?

        error: no def has `Size` = `3`
         |
         = help: its values include `16`, `2`

        error: no def matches all the filters
         |
         = help: each of them matches some def by itself

        error: no def matches all the filters
         |
         = help: `Inst` is a class: `--class Inst` chooses its defs

        error: there is no def `NOPE`
         |
         = help: did you mean `NOP`?

        error: `NOP` has no field `Sise`
          --> a.td:21:5
           |
        21 | def NOP : Inst<"nop", 2>;
           |     ^^^
           |
           = help: did you mean `Size`?

    "#]]
    .assert_eq(&wrong.map(|args| run(args).failure()).concat());
}

#[test]
fn flags_that_would_do_nothing_are_refused() {
    for args in
        ["--stable --dump-json", "--explain NOP --name NOP", "--null-backend --class Inst", "b.td"]
    {
        assert!(run(args).failure().contains("only"), "{args}");
    }
}

#[test]
fn a_table_has_only_the_columns_that_differ() {
    expect![[r#"
        NAME         Asm            Size  Code        Uses    IsSlow
        LD_B8_clamp  "ld.b8.clamp"  16    0b00000101  [1, 2]  1
        LD_B8_trap   "ld.b8.trap"   16    0b00000100  [1, 2]  1
        NOP          "nop"          2     0b00000000  [1]     -

        3 records, 0 fields the same in all
    "#]]
    .assert_eq(&run("--table").output());
    expect![[r#"
        NAME         Asm
        LD_B8_clamp  "ld.b8.clamp"
        LD_B8_trap   "ld.b8.trap"

        2 records. The same in all:
          Size = 16
    "#]]
    .assert_eq(&run("--table --class Slow --field Asm,Size").output());
}

#[test]
fn wide_cells_lose_what_they_all_share() {
    let text = r#"foreach n = ["one", "two"] in def R_#n {
        string S = "a long start that every one of the records has, " # n # " and then a long end too";
    }"#;
    expect![[r#"
        NAME   S
        R_one  …one…
        R_two  …two…

        2 records, 0 fields the same in all
    "#]]
    .assert_eq(&Project::with(&[("a.td", text)]).run("a.td --table").output());
}

#[test]
fn explain_gives_each_step_with_its_arguments_and_the_let_that_won() {
    expect![[r#"
        defm LD  a.td:20
        └─ multiclass Loads  a.td:16
           │   width = 8
           │   modes = ["clamp", "trap"]
           └─ defm LD_B8  a.td:17
              ├─ multiclass Modes  a.td:8
              │  │   name = "ld.b8"
              │  │   modes = ["clamp", "trap"]
              │  └─ foreach mode = "trap"  a.td:9
              │     └─ def LD_B8_trap  a.td:10
              │        └─ class Inst  a.td:1
              │               asm = "ld.b8.trap"
              │               size = 4
              └─ class Slow  a.td:7

        int Size = 16
          1. int Size = 4
             for class Inst  a.td:3
          2. let Size = 8
             for def LD_B8_trap  a.td:12
          3. let Size = 16  <- wins
             for defm LD  a.td:19
    "#]]
    .assert_eq(&run("--explain LD_B8_trap.Size").output());
}

#[test]
fn explain_marks_every_let_that_is_left_in_the_value() {
    let history = |field| run(&format!("--explain LD_B8_trap.{field}")).output();
    let histories =
        ["Code", "Uses"].map(|field| history(field).split_once("\n\n").unwrap().1.to_owned());
    expect![[r#"
        bits<8> Code = { 0, 0, 0, 0, 0, 1, 0, 0 }
          1. bits<8> Code = 0  <- wins in part
             for class Inst  a.td:4
          2. let Code{3-0} = 4  <- wins in part
             for def LD_B8_trap  a.td:11
        list<int> Uses = [1, 2]
          1. list<int> Uses = [1]  <- wins in part
             for class Inst  a.td:5
          2. let append Uses = [2]  <- wins in part
             for def LD_B8_trap  a.td:13
    "#]]
    .assert_eq(&histories.concat());
}

#[test]
fn explain_takes_classes_values_and_names_with_dots() {
    let text = "class C<int n> { int N = n; }
multiclass Base<int n> { if !gt(n, 0) then def \".x\" : C<n>; }
multiclass Heir<int n> : Base<!add(n, 1)>;
defm a : Heir<1>;
defvar value = C<5>;";
    let project = Project::with(&[("a.td", text)]);
    let explain = |subject| project.run(&format!("a.td --explain {subject}")).output();
    expect![[r#"
        defm a  a.td:4
        └─ multiclass Heir  a.td:3
           │   n = 1
           └─ multiclass Base  a.td:2
              │   n = 2
              └─ if  a.td:2
                 └─ def a.x  a.td:2
                    └─ class C  a.td:1
                           n = 2
        value anonymous_0  a.td:5
        └─ class C  a.td:1
               n = 5

        int N = 5
          1. int N = 5  <- wins
             for class C  a.td:1
        class C  a.td:1
    "#]]
    .assert_eq(&["a.x", "anonymous_0.N", "C"].map(explain).concat());
}

/// Committed dumps must stay valid, so this text may change only with the version in it.
#[test]
fn a_stable_dump_has_no_anonymous_numbers() {
    let text = r#"class Box<int n> { int N = n; } class Pat<dag d> { dag D = d; string Own = "a\tb"; }
        def op; def : Pat<(op 2)>; def : Pat<(op Box<1>)>;
        def A { int Z = Box<7>.N; list<Box> Boxes = [Box<1>, Box<n = 1>]; }"#;
    expect![[r#"
        // tdgen stable dump, version 1
        def A {
          list<Box> Boxes = [Box#42a4408120e3, Box#42a4408120e3];
          int Z = 7;
        }
        def op {
        }
        def Box#42a4408120e3 {	// Box
          int N = 1;
        }
        def anonymous {	// Pat
          dag D = (op 2);
          string Own = "a\tb";
        }
        def anonymous {	// Pat
          dag D = (op Box#42a4408120e3);
          string Own = "a\tb";
        }
    "#]]
    .assert_eq(&Project::with(&[("a.td", text)]).run("a.td --dump --stable").output());
}

#[test]
fn the_manual_shows_real_output() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let pages =
        [include_str!("../../../docs/inspect.md"), include_str!("../../../docs/command.md")];
    assert!(pages.iter().all(|page| page.contains("$ tdgen ")));
    for example in pages.iter().flat_map(|page| page.split("$ tdgen ").skip(1)) {
        let (args, shown) = example.split_once("```").unwrap().0.split_once('\n').unwrap();
        let args: Vec<_> = args.split(' ').map(|arg| arg.trim_matches('\'')).collect();
        assert_eq!(crate::run_in(&root, &args, "").output(), shown);
    }
}

#[test]
fn a_condition_takes_values_as_they_are_shown() {
    let text = r#"def A { string S = "a\"\t"; bits<2> B = { ?, 1 }; code C = [{x}]; }
        def Z { string S = "at"; bits<2> B = { 1, ? }; code C = [{y}]; }"#;
    let project = Project::with(&[("a.td", text)]);
    for condition in [r#"S="a\"\t""#, r#"S=a"\t"#, "B=0b?1", "C=[{x}]"] {
        let dump = project.run(&format!("a.td --where {condition}")).output();
        assert!(dump.contains("def A") && !dump.contains("def Z"), "{condition}");
    }
}
