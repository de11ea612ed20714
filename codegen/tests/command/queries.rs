//! `--uses`, `--at`, the further forms of `--where`, and `--explain` of a `defm` or a multiclass.

use expect_test::expect;

use crate::{Project, Run};

const OPS: &str = r#"class Pred; def HasA : Pred; def HasB : Pred; def op;
class Needs<list<Pred> all> { list<Pred> All = all; }
class Inst<string asm, bits<4> opcode, dag tree = (op)> {
  string Asm = asm; bits<2> rd; bits<6> Inst = { opcode, rd }; dag Tree = tree;
}
multiclass Two<string name, int n = 1> {
  def _x : Inst<name # ".x", n, (op 1, [HasA]:$list)>;
  def _y : Inst<name # ".y", !add(n, 8), (op (op Needs<[HasB]>))> {
    int Extra = n;
  }
}
multiclass Four<string name> {
  foreach size = [2, 4] in
    defm _ # size : Two<name # size, size>;
}
defm LD
    : Two<"ld">;
let Asm = "st" in {
  defm ST : Four<"st">;
}
"#;

fn run(args: &str) -> Run {
    Project::with(&[("td/a.td", OPS)]).run(&format!("td/a.td {args}"))
}

fn names(filter: &str) -> String {
    let dump = run(&format!("--dump --class Inst {filter}")).output();
    dump.lines()
        .filter_map(|line| line.strip_prefix("def ")?.split(' ').next())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn uses_looks_into_lists_dags_and_classes_used_as_values() {
    expect![[r#"
        LD_y    Tree  td/a.td:17
        ST_2_y  Tree  td/a.td:19
        ST_4_y  Tree  td/a.td:19

        3 records
    "#]]
    .assert_eq(&run("--uses HasB").output());
    assert_eq!(names("--uses HasA"), "LD_x ST_2_x ST_4_x");
    assert!(run("--uses HasC").failure().contains("did you mean"));
    assert!(run("--uses LD_x").failure().contains("no def refers to `LD_x`"));
}

#[test]
fn a_line_stands_for_its_statement() {
    for (place, expected) in [
        ("td/a.td:16", "LD_x LD_y"),
        ("a.td:17:7", "LD_x LD_y"),
        ("./td/a.td:9", "LD_y ST_2_y ST_4_y"),
        ("a.td:13", "ST_2_x ST_2_y ST_4_x ST_4_y"),
        ("a.td:18", "ST_2_x ST_2_y ST_4_x ST_4_y"),
        ("a.td:4 --name LD*", "LD_x LD_y"),
    ] {
        assert_eq!(names(&format!("--at {place}")), expected, "{place}");
    }
    assert!(run("--at a.td:99").failure().contains("`a.td:99` makes no def"));
    assert!(run("--at aa.td:1").failure().contains("did you mean `a.td`?"));
    assert!(run("--at a.td").failure().contains("FILE:LINE"));
}

#[test]
fn where_takes_parts_globs_and_bits() {
    for (condition, expected) in [
        ("Asm~d.", "LD_x LD_y"),
        ("Asm~=*.[y-z]", "LD_y"),
        ("Asm!=st", "LD_x LD_y"),
        ("Tree~HasA", "LD_x ST_2_x ST_4_x"),
        ("Tree~$list", "LD_x ST_2_x ST_4_x"),
        ("Inst{5-2}=9", "LD_y"),
        ("Inst{5,3...2}=0b010", "ST_2_x"),
        ("Inst~=1?00xx", "ST_4_y"),
        ("Extra{2}=1", "ST_4_y"),
    ] {
        assert_eq!(names(&format!("--where {condition}")), expected, "{condition}");
    }
    assert!(run("--where Inst{9-0}=0").failure().contains("no def has `Inst{9-0}=0`"));
    assert!(run("--where Inst{a}=0").failure().contains("a range of bits"));
}

#[test]
fn a_dump_can_leave_fields_out() {
    let dump = run("--name LD_y --ignore-field Inst,T*,rd").output();
    assert!(
        dump.ends_with("{\t// Inst\n  string Asm = \"ld.y\";\n  int Extra = 1;\n}\n"),
        "{dump}"
    );
}

#[test]
fn explain_shows_what_a_defm_or_a_multiclass_makes() {
    expect![[r#"
        defm ST_4  td/a.td:14
        └─ multiclass Two  td/a.td:6
           │   name = "st4"
           │   n = 4
           ├─ def ST_4_x  td/a.td:7
           └─ def ST_4_y  td/a.td:8
    "#]]
    .assert_eq(&run("--explain ST_4").output());
    let of_multiclass = run("--explain Two").output();
    assert!(
        of_multiclass.starts_with("multiclass Two  td/a.td:6\n6 defs in 3 expansions\n"),
        "{of_multiclass}"
    );
    assert!(
        of_multiclass.contains("defm LD  td/a.td:17") && of_multiclass.contains("n = 1"),
        "{of_multiclass}"
    );
    assert!(run("--explain LD_z").failure().contains("there is no def `LD_z`"));
}
