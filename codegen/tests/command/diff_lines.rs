//! `--diff`: the source line that a group is shown under.

use crate::diff::{edited, sides};

#[test]
fn a_change_to_some_bits_is_not_placed_at_the_line_that_sets_others() {
    let text = "class Op<bit wide> {
          bits<16> Inst = 0;
          let Inst{1...0} = 1;
          let Inst{15} = wide;
        }
        def A : Op<0>;
        def B : Op<1>;";
    let new = text.replace("= 1;", "= 2;").replace("= wide", "= 0");
    let report = sides(text, &new).run("--diff a.td b.td").differences();
    assert!(report.contains("2 records: Inst{1-0}\n  at b.td:3 "), "{report}");
    assert!(report.contains("B: Inst{15}\n  at b.td:4 "), "{report}");
}

#[test]
fn a_removed_record_is_not_placed_at_an_edit_to_its_class() {
    let old = "class C {\n  int N = 1;\n}\ndef A : C;\ndef B : C;\ndef Kept : C;";
    let report = sides(old, "class C {\n  int N = 2;\n}\ndef Kept : C;").run("--diff a.td b.td");
    let report = report.differences();
    assert!(report.contains("2 removed: C\n  was at a.td:1 "), "{report}");
}

#[test]
fn an_edit_that_no_record_comes_through_is_found() {
    let text = "defvar Width = 8;
        class C<int n> {
          int Size = n;
          int Cost = 1;
        }
        class D : C<Width> {
          let Cost = 2;
        }
        def A : D;
        let Size = 5 in
        def B : C<0>;";
    for (from, to, line) in [
        ("Width = 8", "Width = 9", "  at b.td:1  defvar Width = 9;"),
        ("let Cost = 2;", "", "  was at a.td:7  let Cost = 2;"),
        ("let Size = 5 in", "", "  was at a.td:10  let Size = 5 in"),
    ] {
        let report = edited(text, from, to);
        assert!(report.lines().any(|it| it == line), "{report}");
    }
}
