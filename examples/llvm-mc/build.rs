use std::error::Error;
use std::path::Path;

/// The feature, LLVM's folder, and whether its assembly is parsed.
const BACK_ENDS: [(&str, &str, bool); 3] =
    [("aarch64", "AArch64", false), ("loongarch", "LoongArch", true), ("riscv", "RISCV", true)];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=LLVM_TREE");
    for (name, folder, is_parsed) in BACK_ENDS {
        if std::env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase())).is_none() {
            continue;
        }
        let tree =
            std::env::var_os("LLVM_TREE").ok_or("set LLVM_TREE to the sources of LLVM 21.1")?;
        let llvm = Path::new(&tree).join("llvm");
        let build = tdgen::Build::new(format!("meanings/{name}.td"))
            .include_dir(llvm.join("include"))
            .include_dir(llvm.join("lib/Target").join(folder))
            .warn_on_unused_template_args(false)
            .code_emitter()
            .disassembler();
        if is_parsed { build.asm_matcher() } else { build }.generate(format!("{name}.rs"))?;
    }
    Ok(())
}
