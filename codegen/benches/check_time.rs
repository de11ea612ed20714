//! Times `rustc --emit=metadata`, which is what `cargo check` runs: on enums of several sizes, and on
//! the registers, instructions, printer and selector of some of LLVM's back ends.
//!
//!     [LLVM_TREE=path] cargo bench --bench check_time [-- COUNT...]

mod timing;

use std::path::Path;
use std::process::Command;

use tdgen::Generator;
use timing::{best_of, counts_or};

const BACK_ENDS: [&str; 4] = ["NVPTX", "X86", "RISCV", "AMDGPU"];

const DESCRIPTION: &str = r#"
class Item<int n> { int Number = n; bits<8> Low = !and(n, 255); string Text = "text " # n; }
foreach n = !range(COUNT) in def V # n : Item<n>;
"#;

fn main() {
    println!("| variants | generated | only the variants |\n|---|---|---|");
    for count in counts_or(&[500, 5_000, 50_000]) {
        let text = DESCRIPTION.replace("COUNT", &count.to_string());
        let records = tdgen::loader().load_str("enum.td", &text).expect("a description");
        let code = Generator::new().records("Item").generate(&records).expect("an enum");
        // No way of writing the rest can take less than this.
        let variants: String = (0..count).map(|number| format!("V{number},\n")).collect();
        let bare = seconds_to_check(&format!("pub enum Item {{ {variants} }}"));
        println!("| {count} | {:.2} s | {bare:.2} s |", seconds_to_check(&code));
    }

    let Some(tree) = std::env::var_os("LLVM_TREE") else { return };
    println!("\n| back end | time |\n|---|---|");
    for name in BACK_ENDS {
        println!("| {name} | {:.1} s |", seconds_to_check(&four_tables(tree.as_ref(), name)));
    }
}

fn four_tables(tree: &Path, back_end: &str) -> String {
    let input = tree.join(format!("llvm/lib/Target/{back_end}/{back_end}.td"));
    let loader = tdgen::loader().include_dir(tree.join("llvm/include"));
    let records = loader.load_file(input).expect("a back end");
    let generator = Generator::new().register_info().instr_info().asm_writer().dag_isel();
    generator.allow_unwritten_hooks(true).generate(&records).expect("a machine")
}

fn seconds_to_check(code: &str) -> f64 {
    let folder = tempfile::tempdir().expect("a temporary folder");
    std::fs::write(folder.path().join("lib.rs"), format!("#![no_std]\n{code}")).expect("room");
    let mut rustc = Command::new("rustc");
    rustc.args(["lib.rs", "--edition=2021", "--crate-type=lib", "--emit=metadata", "-Dwarnings"]);
    rustc.current_dir(&folder);
    best_of(|| assert!(rustc.status().expect("rustc").success())).1
}
