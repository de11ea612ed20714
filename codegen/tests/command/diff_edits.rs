//! Seeded programs with edits to random lines: an edit that matters is never reported as nothing, and
//! each line that a report blames is one that was edited.
//!
//! `DIFF_SEEDS=5000` runs more.

use std::num::NonZero;

use fastrand::Rng;
use tdgen::dsl::Records;
use tdgen::{Generator, Patterns};
use tdgen_review::{Comparison, Diff, TextOptions};

/// In a line, `%` is a digit, and `<<a|b>>` one of the choices. One that starts with `+` can be
/// deleted, and swapped with another such line in its run.
const TABLES: &str = r#"include "tdgen/SearchableTable.td"
defvar Word = %;
defvar Pair = !add(Word, %);
defvar Sizes = [%,
                %];
class Bytes<int width, int extra = %> {
  int Half = !add(width, %);
  int Whole = !add(width, extra);
  int N = !if(!lt(width, <<3|6>>),
              Half,
              !add(Whole, %));
}
class Profile<int size, string suffix = "s%"> {
  int Size = Bytes<size>.N;
  string Suffix = suffix # "%";
}
def Narrow : Profile<%>;
def Wide : Profile<!add(Pair, %), "w%">;
class Inst<int cost,
           Profile profile = <<Narrow|Wide>>> {
  int Cost = cost;
  int Size = profile.Size;
  string Asm = "op%" # profile.Suffix;
  bits<12> Code = 0;
+ let Code{3-0} = %;
+ let Code{11-8} = %;
+ let Code{7-4} = !and(cost, 15);
  list<int> Uses = !foreach(p, [Narrow, profile], !add(p.Size, %));
}
class Slow {
  int Cost = 1%;
}
multiclass Forms<int base, Profile profile = Wide> {
  defvar more = !add(base, %);
  def _r : Inst<base, profile>;
  let Size = % in
  def _i : Inst<more>;
  def _m : Inst<!cast<Inst>(NAME # "_r").Size> {
+   let Asm = "m%";
+   let append Uses = [%];
  }
  if !lt(base, <<2|8>>) then
  def _small : Inst<%>;
}
multiclass Family<int n> : Forms<!add(n, %)> {
  foreach k = [0, 1] in
  defm _k # k : Forms<!add(n, Sizes[k]), Narrow>;
}
+defm ADD : Forms<%>;
+defm SUB : Forms<Word, <<Narrow|Wide>>>, Slow;
+defm MUL : Family<%>;
+def NOP : Inst<Bytes<%, %>.<<N|Whole>>>;
+def HALT : Inst<!cond(!eq(Word, %): 1, true: Sizes[1])>;
+defvar hidden = Inst<%>;
+def : Inst<2%>;
foreach i = 0...<<1|2|3>> in
def R # i : Inst<!add(i, %)>;
"#;

const SELECTOR: &str = r#"include "tdgen/Legalizer.td"
def R0 : Register<"r0">;
def GPR : RegisterClass<"T", [i32], 32, (add R0)>;
def Big : SubtargetFeature<"big">;
def HasBig : FeaturePredicate<(all_of Big)>;
def NoBig : FeaturePredicate<(none_of Big)>;
def odd : ImmLeaf<i32, [{ imm & 1 == 1 }]>;
def small : ImmLeaf<i32, [{ imm < 9 }]>;
foreach name = ["A", "B", "C"] in def name : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), name>;
defvar Best = <<A|B|C>>;
+def : Pat<(sub GPR:$a, <<odd|small|GPR>>:$b), (Best $a, $b)>, Requires<[<<|HasBig|NoBig>>]>;
+def : Pat<(sub GPR:$a, <<odd|small>>:$b), (<<A|B|C>> $b, $a)>;
+defvar p = Pat<(sub GPR:$a, <<odd|small|GPR>>:$b), (<<A|B>> $a, $b)>;
+def Named : Pat<(<<sub|shl>> GPR:$a, GPR:$b), (<<A|B|C>> $b, $a)>, Requires<[<<HasBig|NoBig>>]>;
+def D : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "d", [(set GPR:$d, (<<sub|shl>> GPR:$a, GPR:$b))]>;
+def : Combine<(sub $a, <<0|1|$b>>), (value $a)>;
+def : Combine<(sub <<0|$b>>, $a), (abs $a)>;
"#;

fn seeds(usual: u64) -> u64 {
    std::env::var("DIFF_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

fn fill(template: &str, random: &mut Rng) -> String {
    let mut line = template.trim_start_matches('+').to_owned();
    while let Some(at) = line.find('%') {
        line.replace_range(at..=at, &random.u8(1..8).to_string());
    }
    while let Some(end) = line.find(">>").filter(|_| line.contains("<<")) {
        let start = line[..end].rfind("<<").unwrap();
        let choice =
            random.choice(line[start + 2..end].split('|').collect::<Vec<_>>()).unwrap().to_owned();
        line.replace_range(start..end + 2, &choice);
    }
    line
}

/// A program before and after. A deleted line becomes blank, so that both have the same numbers.
struct Case {
    old: Vec<String>,
    new: Vec<String>,
    /// The positions of the lines that were written anew, deleted or moved.
    edited: Vec<usize>,
    only_rewrites: bool,
}

impl Case {
    fn new(program: &str, random: &mut Rng) -> Case {
        let templates: Vec<_> = program.lines().collect();
        let old: Vec<_> = templates.iter().map(|template| fill(template, random)).collect();
        let mut case = Case { new: old.clone(), old, edited: Vec::new(), only_rewrites: true };
        let is_loose = |at: usize| templates.get(at).is_some_and(|line| line.starts_with('+'));
        let count = random.usize(1..=3);
        while case.edited.len() < count {
            let at = random.usize(..templates.len());
            match random.u8(..4) {
                0 if is_loose(at) => case.new[at].clear(),
                1 if is_loose(at) && is_loose(at + 1) => {
                    case.new.swap(at, at + 1);
                    case.edited.push(at + 1);
                }
                _ => {
                    let line = fill(templates[at], random);
                    if line != case.old[at] && !case.edited.contains(&at) {
                        case.new[at] = line;
                        case.edited.push(at);
                    }
                    continue;
                }
            }
            case.edited.push(at);
            case.only_rewrites = false;
        }
        // Half of the programs also gain a class that nothing uses, so that no edit is the only one.
        if random.bool() {
            case.new.push("class Idle;".to_owned());
        }
        case
    }

    /// Returns how many lines the report blames.
    fn check_blame(&self, report: &str, seed: u64) -> usize {
        let blamed = report
            .lines()
            .filter_map(|line| line.strip_prefix("  at ").or(line.strip_prefix("  was at ")));
        let numbers: Vec<usize> =
            blamed.map(|place| place.split([':', ' ']).nth(1).unwrap().parse().unwrap()).collect();
        for number in &numbers {
            assert!(
                self.edited.contains(&(number - 1)),
                "seed {seed}, {:?}:\n{report}",
                self.edited
            );
        }
        numbers.len()
    }
}

fn load(lines: &[String]) -> Records {
    let loader = tdgen::loader().threads(NonZero::<usize>::MIN);
    loader.load_str("a.td", &lines.join("\n")).unwrap()
}

fn compare<'a>(old: &'a Records, new: &'a Records) -> (Diff<'a>, String) {
    let diff = Comparison::new(old, new).judge(tdgen::compare::judge).run().unwrap();
    let (mut options, mut text) = (TextOptions::default(), Vec::new());
    options.full = true;
    diff.write_text(&mut text, &options).unwrap();
    (diff, String::from_utf8(text).unwrap())
}

#[test]
fn an_edit_that_changes_a_table_is_reported_at_an_edited_line() {
    let tables = |records: &Records| Generator::new().records("Inst").generate(records).unwrap();
    let (mut changed, mut blamed) = (0, 0);
    for seed in 0..seeds(60) {
        let case = Case::new(TABLES, &mut Rng::with_seed(seed));
        let (old, new) = (load(&case.old), load(&case.new));
        let (_, report) = compare(&old, &new);
        if tables(&old) != tables(&new) {
            assert!(!report.is_empty(), "seed {seed}");
            changed += 1;
        }
        blamed += case.check_blame(&report, seed);
    }
    assert!(changed > seeds(60) / 2 && blamed as u64 > changed, "{changed}, {blamed}");
}

/// The oracle undoes one edit at a time. If undoing just one gives a field its old value back, and
/// undoing any other leaves it as it is, then that edit is the cause.
#[test]
fn the_line_that_causes_a_change_is_among_those_blamed() {
    let value = |records: &Records, def: &str, field: &str| {
        Some(records.def(def)?.field(field)?.value().to_string())
    };
    let mut checked = 0;
    for seed in 0..seeds(120) {
        let case = Case::new(TABLES, &mut Rng::with_seed(seed));
        if !case.only_rewrites {
            continue;
        }
        let undo = |&at: &usize| {
            let mut lines = case.new.clone();
            lines[at].clone_from(&case.old[at]);
            (at, load(&lines))
        };
        let undone: Vec<_> = case.edited.iter().map(undo).collect();
        let (old, new) = (load(&case.old), load(&case.new));
        let mut json = Vec::new();
        compare(&old, &new).0.write_json(&mut json).unwrap();
        let report: serde_json::Value = serde_json::from_slice(&json).unwrap();
        for group in report["groups"].as_array().unwrap() {
            let lines: Vec<_> =
                group["sources"].as_array().unwrap().iter().map(|it| &it["line"]).collect();
            assert!(!lines.is_empty(), "seed {seed}: {group}");
            let def = group["records"][0]["name"].as_str().unwrap();
            let field = group["changes"][0]["path"].as_str().unwrap();
            let mut causes =
                undone.iter().filter(|(_, it)| value(it, def, field) != value(&new, def, field));
            if let (Some((at, records)), None) = (causes.next(), causes.next())
                && value(records, def, field) == value(&old, def, field)
                && !def.starts_with("anonymous")
            {
                assert!(lines.contains(&&(at + 1).into()), "seed {seed}, line {}: {group}", at + 1);
                checked += 1;
            }
        }
    }
    assert!(checked > seeds(120), "{checked}");
}

/// What the selector gives for each operation, second operand and subtarget: a plain scan of its list.
fn answers(records: &Records) -> Vec<Option<String>> {
    let listing = Patterns::compile(records).unwrap().to_string();
    let mut answers = Vec::new();
    for operation in ["(sub:", "(shl:"] {
        for constant in [None, Some(3), Some(4), Some(11), Some(12)] {
            for unmet in [" if HasBig", " if NoBig"] {
                let matches = |rule: &&str| {
                    rule.contains(operation)
                        && !rule.contains(unmet)
                        && (!rule.contains("Predicate_odd")
                            || constant.is_some_and(|it| it % 2 == 1))
                        && (!rule.contains("Predicate_small") || constant.is_some_and(|it| it < 9))
                };
                let winner = listing.split("\n\n").find(matches);
                answers
                    .push(winner.map(|rule| rule.split_once("Dst: ").unwrap().1.trim().to_owned()));
            }
        }
    }
    answers
}

#[test]
fn an_edit_that_changes_what_is_selected_is_a_difference() {
    let combines = |records: &Records| Generator::new().legalizer().generate(records).unwrap();
    let (mut changed, mut by_order_alone) = (0, 0);
    for seed in 0..seeds(100) {
        let case = Case::new(SELECTOR, &mut Rng::with_seed(seed));
        let (old, new) = (load(&case.old), load(&case.new));
        let (diff, report) = compare(&old, &new);
        if answers(&old) != answers(&new) {
            assert!(diff.differs(), "seed {seed}:\n{report}");
            changed += 1;
            by_order_alone += u64::from(report.contains("A new winner"));
        }
        assert!(!report.is_empty() || combines(&old) == combines(&new), "seed {seed}");
        case.check_blame(&report, seed);
    }
    assert!(changed > seeds(100) / 4 && by_order_alone > 0, "{changed}, {by_order_alone}");
}
