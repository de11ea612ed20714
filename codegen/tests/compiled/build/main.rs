//! Generates each description twice: as it is, and padded until its tables are packed.

mod scan_support;

use std::path::Path;

use tdgen::{Build, Error};

fn main() -> Result<(), Error> {
    let build = |name: &str| Build::new(format!("td/{name}.td"));
    let classes = |build, classes: &[&str]| classes.iter().copied().fold(build, Build::records);
    let builds = [
        ("fields", classes(build("fields"), &["Inst", "Reg", "Unused"])),
        ("names", classes(build("names"), &["Option", "Odd", "ODD", "Quote"])),
        ("tables", build("tables").searchable_tables().records("Unit")),
        ("intrinsics", build("intrinsics").intrinsics().searchable_tables()),
        ("memory", build("memory").dag_isel()),
        ("oracle", build("oracle").dag_isel()),
        ("conditions", build("conditions").dag_isel()),
    ];
    for (name, build) in builds {
        build.generate(format!("small/{name}.rs"))?;
        build.define("PADDED").generate(format!("packed/{name}.rs"))?;
    }
    build("machine").register_info().generate("alone/registers.rs")?;
    build("machine").instr_info().records("Register").generate("alone/instructions.rs")?;
    build("legalizer").legalizer().instr_info().generate("alone/legalizer.rs")?;
    build("bare").dag_isel().asm_writer().generate("alone/bare.rs")?;
    for name in ["machine", "overlaps"] {
        let (input, folder) = (format!("td/{name}.td"), Path::new("td"));
        scan_support::generate(&format!("small/{name}"), input.as_ref(), folder, "SMALL")?;
        scan_support::generate(&format!("packed/{name}"), input.as_ref(), folder, "PADDED")?;
    }
    llvm19_back_end()
}

/// NVPTX, or the one that `LLVM_19_BACK_END` names.
fn llvm19_back_end() -> Result<(), Error> {
    println!("cargo::rustc-check-cfg=cfg(has_llvm19_tree)");
    println!("cargo::rerun-if-env-changed=LLVM_19_TREE");
    println!("cargo::rerun-if-env-changed=LLVM_19_BACK_END");
    let Some(tree) = std::env::var_os("LLVM_19_TREE") else { return Ok(()) };
    println!("cargo::rustc-cfg=has_llvm19_tree");
    let (tree, name) = (Path::new(&tree), std::env::var("LLVM_19_BACK_END"));
    let name = name.as_deref().unwrap_or("NVPTX");
    let input = tree.join(format!("llvm/lib/Target/{name}/{name}.td"));
    scan_support::generate("llvm19", &input, &tree.join("llvm/include"), "WHOLE")
}
