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
    assert!(report.contains("2 removed: C\n  was at a.td:4 "), "{report}");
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

/// Each case has two edits, so that only tracing can tell which of them a change comes from.
#[test]
fn a_change_is_traced_to_its_own_edit() {
    let text = r#"class Asm<int count, string tail = ";"> {
          string two = ", $b";
          string three = ", $c";
          string ret = "$a" # !if(!eq(count, 2), two, three) # tail;
        }
        class Profile<int count> { string Text = Asm<count>.ret; }
        def Binary : Profile<2>;
        class Inst<Profile p, int cost = 1> { string Asm = p.Text; int Cost = cost; }
        multiclass Real { def _real { string Copy = !cast<Inst>(NAME).Asm; } }
        def ADD : Inst<Binary>;
        def FMA : Inst<Profile<3>, 7>;
        defm ADD : Real;
        foreach size = [8,
                        16] in
        def "LD" # !if(!eq(size, 8), "B", "W") { int Size = size; }"#;
    let blamed = |edits: [(&str, &str); 2]| {
        let new = edits.iter().fold(text.to_owned(), |text, (from, to)| text.replacen(from, to, 1));
        let report = sides(text, &new).json_report("--diff a.td b.td");
        let groups = report["groups"].as_array().unwrap().iter().map(|group| {
            let lines =
                group["sources"].as_array().unwrap().iter().map(|it| it["line"].to_string());
            let (def, path) = (&group["records"][0]["name"], &group["changes"][0]["path"]);
            format!(
                "{}.{}:{}",
                def.as_str().unwrap(),
                path.as_str().unwrap(),
                Vec::from_iter(lines).join(",")
            )
        });
        Vec::from_iter(groups).join(" ")
    };
    assert_eq!(
        blamed([("$b", "$y"), ("$c", "$z")]),
        "Binary.Text:2 ADD.Asm:2 FMA.Asm:3 ADD_real.Copy:2"
    );
    assert_eq!(
        blamed([("\";\"", "\"!\""), (", 7>", ", 8>")]),
        "ADD.Asm:1 Binary.Text:1 FMA.Cost:11 ADD_real.Copy:1"
    );
    assert_eq!(blamed([("cost = 1", "cost = 2"), ("16", "32")]), "ADD.Cost:8 LDW.Size:14");
    assert_eq!(blamed([(", 7>", ">"), ("[8,", "[!add(4, 4),")]), "FMA.Cost:11");
}

#[test]
fn a_def_that_a_loop_adds_shows_the_edit_and_its_own_line() {
    let text = "defvar count = 2;\nforeach i = !range(count) in\ndef R # i;\nclass Idle;";
    let report =
        sides(text, &text.replace('2', "3").replace("Idle", "Lazy")).run("--diff a.td b.td");
    let report = report.differences();
    assert!(
        report.contains("  at b.td:1  defvar count = 3;\n  from b.td:3  def R # i;\n+ R2"),
        "{report}"
    );
}

/// Tracing evaluates the test again, after loading has done so often enough to recall its results.
#[test]
fn a_change_is_traced_through_a_test_that_many_records_share() {
    let text = "foreach i = 0...49 in def R # i {
          int V = !if(!lt(!add(i, 1), 100),
            5,
            6);
        }
        def Other { int W = 1; }";
    let new = text.replace(" 5,", " 7,").replace(" 6)", " 8)").replace("W = 1", "W = 2");
    let report = sides(text, &new).run("--diff a.td b.td").differences();
    assert!(report.contains("50 records: V\n  at b.td:3 "), "{report}");
}
