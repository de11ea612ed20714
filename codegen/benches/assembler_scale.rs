//! Times generating an assembler and a disassembler, and rustc's check of them, for made-up machines
//! of two sizes. Each time should grow as the count of instructions does.
//!
//!     cargo bench --bench assembler_scale [-- COUNT...]

mod timing;

use std::process::Command;

use tdgen::Generator;
use timing::{best_of, counts_or};

const COUNTS: [usize; 2] = [2_000, 20_000];

/// Each family has four instructions in three lengths, an alias and a `CompressPat`.
const DESCRIPTION: &str = r#"
include "tdgen/Assembler.td"

foreach n = 0...31 in def R # n : Register<"r" # n> { let HWEncoding = n; }
def GPR : RegisterClass<"M", [i32], 32, (sequence "R%u", 0, 31)>;
def simm3 : SImm<3>;
def simm14 : SImm<14>;
def target : PCRelative<20> { let Alignment = 2; }
foreach n = 0...15 in {
  def F # n : SubtargetFeature<"f" # n>;
  def Has # n : FeaturePredicate<(all_of !cast<SubtargetFeature>("F" # n))>;
}

class Op<bits<14> family, bits<2> form, dag outputs, dag inputs, string asm, dag fields>
    : EncodedInst<outputs, inputs, asm> {
  dag Inst = (ascend form, family, (operand "$d", 5), fields);
}

multiclass Family<int family, string name = "op" # family> {
  def _rr : Op<family, 0, (outs GPR:$d), (ins GPR:$a, GPR:$b), name # " $d, $a, $b",
               (ascend (operand "$a", 5), (operand "$b", 5), 0b0)>;
  def _ri : Op<family, 1, (outs GPR:$d), (ins GPR:$a, simm14:$n), name # " $d, $a, $n",
               (ascend (slice "$n", 13, 7), (operand "$a", 5), (slice "$n", 6, 0))>;
  def _br : Op<family, 2, (outs), (ins GPR:$d, target:$to), "b" # name # " $d, $to",
               (slice "$to", 19, 1)>;
  def _short : Op<family, 3, (outs GPR:$d), (ins simm3:$n), "c." # name # " $d, $n",
                  (operand "$n", 3)>;
  defvar long = !cast<Instruction>(NAME # "_ri");
  def : InstAlias<name # "z $d, $a", (long $d, $a, 0)>;
  def : CompressPat<(long $d, $d, $n), (!cast<Instruction>(NAME # "_short") $d, $n)>;
}

foreach family = !range(FAMILIES) in
  let Predicates = [!cast<Predicate>("Has" # !and(family, 15))] in
    defm OP # family : Family<family>;
"#;

fn main() {
    println!("| instructions | lines | loading | generating | `rustc --emit=metadata` |");
    println!("|---|---|---|---|---|");
    for count in counts_or(&COUNTS) {
        let text = DESCRIPTION.replace("FAMILIES", &(count / 4).to_string());
        let (records, loading) =
            best_of(|| tdgen::loader().load_str("scale.td", &text).expect("a description"));
        let generator = Generator::new().code_emitter().disassembler().asm_matcher();
        let (code, generating) = best_of(|| generator.generate(&records).expect("a machine"));
        let folder = tempfile::tempdir().expect("a temporary folder");
        std::fs::write(folder.path().join("scale.rs"), &code).expect("room");
        let mut rustc = Command::new("rustc");
        rustc.args(["scale.rs", "--edition=2021", "--crate-type=lib", "--emit=metadata"]);
        rustc.current_dir(&folder);
        let ((), checking) = best_of(|| assert!(rustc.status().expect("rustc").success()));
        let lines = code.lines().count();
        println!("| {count} | {lines} | {loading:.3} s | {generating:.3} s | {checking:.2} s |");
    }
}
