//! Times the lints on made-up machines whose patterns are all about one node. Each time should grow as
//! the count of patterns does.
//!
//!     cargo bench --bench lint_scale [-- COUNT...]

mod timing;

use tdgen::Patterns;
use timing::{best_of, counts_or};

const MACHINE: &str = r#"
include "tdgen/Target.td"

def R0 : Register<"r0">;
def GPR : RegisterClass<"M", [i32], 32, (add R0)>;
class Op : Inst<(outs GPR:$d), (ins GPR:$a), "op $d, $a">;
class Uses<int n> : PatFrag<(ops node:$a), (abs node:$a), "dag.use_count(node) == " # n>;
class InSpaces<list<int> spaces> : LoadFrag<load> {
  let AddressSpaces = spaces;
}
let mayLoad = true in def SAME : Op;
"#;

/// What tells the patterns apart, and the pattern with the number `n`. `op` is its own instruction.
const SHAPES: [(&str, &str); 14] = [
    ("nothing", "def : Pat<(abs GPR:$a), (op $a)>;"),
    ("a constant", "def : Pat<(sub GPR:$a, n), (op $a)>;"),
    (
        "a constant in one of two places",
        "def : Pat<!if(!and(n, 1), (sub GPR:$a, n), (sub n, GPR:$a)), (op $a)>;",
    ),
    ("a hook", "def : Pat<(Uses<n> GPR:$a), (op $a)>;"),
    ("a hook and a rank", "let AddedComplexity = n in def : Pat<(Uses<n> GPR:$a), (op $a)>;"),
    ("an address space", "def : Pat<(i32 (InSpaces<[n]> GPR:$a)), (op $a)>;"),
    ("two address spaces", "def : Pat<(i32 (InSpaces<[n, !add(n, 1)]> GPR:$a)), (op $a)>;"),
    (
        "a predicate",
        r#"let Predicates = [Predicate<"self.has_" # n # "()">] in def : Pat<(abs GPR:$a), (op $a)>;"#,
    ),
    (
        "a predicate, with one result",
        r#"let Predicates = [Predicate<"self.has_" # n # "()">] in def : Pat<(abs GPR:$a), (SAME $a)>;"#,
    ),
    (
        "a predicate on one version",
        r#"let Predicates = [Predicate<"self.version() == " # n>] in def : Pat<(abs GPR:$a), (op $a)>;"#,
    ),
    (
        "a predicate on one version or another",
        r#"let Predicates = [Predicate<"self.version() == " # n # " || self.version() == -" # !add(n, 1)>] in
           def : Pat<(abs GPR:$a), (op $a)>;"#,
    ),
    (
        "a range of versions",
        r#"let Predicates = [Predicate<"self.version() >= " # !mul(n, 3)>, Predicate<"self.version() < " # !mul(!add(n, 1), 3)>] in
           def : Pat<(abs GPR:$a), (op $a)>;"#,
    ),
    (
        "a range that overlaps its neighbours",
        r#"let Predicates = [Predicate<"self.version() >= " # n>, Predicate<"self.version() < " # !add(n, 5)>] in
           def : Pat<(abs GPR:$a), (op $a)>;"#,
    ),
    (
        "which of 16 predicates hold",
        r#"let Predicates = !foreach(place, !range(16),
               Predicate<!if(!and(!srl(n, place), 1), "", "!") # "self.has_" # place # "()">) in
           def : Pat<(abs GPR:$a), (op $a)>;"#,
    ),
];

fn main() {
    let counts = counts_or(&[4_000, 40_000]);
    let headings: String = counts.iter().map(|count| format!(" {count} |")).collect();
    println!("| what tells them apart |{headings}\n|---|{}", "---|".repeat(counts.len()));
    for (name, pattern) in SHAPES {
        print!("| {name} |");
        for count in &counts {
            let text = format!(
                "{MACHINE} foreach n = !range({count}) in {{
                    def OP # n : Op; defvar op = !cast<Instruction>(\"OP\" # n); {pattern} }}"
            );
            let records = tdgen::loader().load_str("scale.td", &text).expect("a description");
            let patterns = Patterns::compile(&records).expect("a machine");
            let (_, seconds) = best_of(|| patterns.lint().expect("a selector"));
            print!(" {seconds:.3} s |");
        }
        println!();
    }
}
