//! Generates each description twice: as it is, and padded until its tables are packed.

mod scan_support;

use std::path::Path;

use tdgen::{Build, Error, Generator};

/// The padding in `td/` is enough to pass this, and to need numbers of two digits.
const MOST_ROWS_LISTED: usize = 64;

fn main() -> Result<(), Error> {
    let build = |name: &str| Build::new(format!("td/{name}.td"));
    let records =
        |classes: &[&str]| classes.iter().copied().fold(Generator::new(), Generator::records);
    let selector = || Generator::new().dag_isel();
    let options = records(&["Step", "Jump", "Slot", "Level", "Never", "ParseLevelError"])
        .searchable_tables()
        .derive("Display, FromStr, From, Hash")
        .derive_for("CostsRow", "PartialOrd")
        .attribute_for("Slot", "#[repr(u32)]")
        .discriminant("Step.Code")
        .discriminant("Level.Value")
        .reference("Jump.Inverse")
        .reference("Step.Undoes")
        .reference("Step.Then")
        .typed_dags(true)
        .row_defs(true);
    // Patterns take much longer than rows do, so they get less padding.
    let descriptions = [
        ("fields", "PADDED", records(&["Inst", "Reg", "Unused"])),
        ("names", "PADDED", records(&["Option", "Odd", "ODD", "Quote"])),
        ("tables", "PADDED", records(&["Unit"]).searchable_tables()),
        ("intrinsics", "LIGHTLY_PADDED", Generator::new().intrinsics().searchable_tables()),
        ("memory", "LIGHTLY_PADDED", selector()),
        ("oracle", "LIGHTLY_PADDED", selector().why_not()),
        ("why_not", "LIGHTLY_PADDED", selector().why_not()),
        ("options", "LIGHTLY_PADDED", options),
        ("conditions", "LIGHTLY_PADDED", selector()),
        ("calling_conv", "LIGHTLY_PADDED", Generator::new().calling_conv()),
        ("mappings", "LIGHTLY_PADDED", Generator::new().instr_mappings()),
        ("sched", "LIGHTLY_PADDED", Generator::new().sched_models()),
    ];
    for (name, padding, generator) in descriptions {
        let (small, padded) = (build(name), build(name).define(padding));
        small.write(format!("small/{name}.rs"), generator.generate(&small.load()?)?)?;
        let packed = generator.pack_above(MOST_ROWS_LISTED).generate(&padded.load()?)?;
        assert!(
            packed.contains("fn unpack") && !packed.contains("enum __Rule"),
            "{name} is not packed"
        );
        padded.write(format!("packed/{name}.rs"), packed)?;
    }
    build("machine").register_info().generate("alone/registers.rs")?;
    build("machine").instr_info().records("Register").generate("alone/instructions.rs")?;
    build("legalizer").legalizer().instr_info().generate("alone/legalizer.rs")?;
    let tuning = |build: Build| build.calling_conv().instr_mappings().sched_models();
    tuning(build("untuned")).generate("alone/untuned.rs")?;
    tuning(build("llvm/tuned")).allow_unwritten_hooks(true).generate("alone/llvm_tuned.rs")?;
    build("bare").why_not().asm_writer().generate("alone/bare.rs")?;
    for name in ["machine", "overlaps"] {
        let (input, folder) = (format!("td/{name}.td"), Path::new("td"));
        let (small, packed) = (Generator::new(), Generator::new().pack_above(MOST_ROWS_LISTED));
        scan_support::generate(small, &format!("small/{name}"), input.as_ref(), folder, "SMALL")?;
        scan_support::generate(
            packed,
            &format!("packed/{name}"),
            input.as_ref(),
            folder,
            "LIGHTLY_PADDED",
        )?;
    }
    machine_code()?;
    llvm19_back_end()
}

/// The module `mc` has no packed form.
fn machine_code() -> Result<(), Error> {
    let build = |name: &str| Build::new(format!("td/{name}.td"));
    let whole = |build: Build| build.code_emitter().disassembler().asm_matcher();
    whole(build("byte")).generate("mc/byte.rs")?;
    whole(build("wide")).generate("mc/wide.rs")?;
    whole(Build::new("../../../examples/riscv/isa/riscv.td")).generate("mc/riscv.rs")?;
    build("lowering").dag_isel().code_emitter().generate("mc/lowering.rs")?;
    build("byte").mc_inst().generate("mc/printer.rs")?;
    build("byte").code_emitter().generate("mc/encoder.rs")?;
    build("byte").disassembler().generate("mc/decoder.rs")?;
    build("byte").asm_matcher().generate("mc/parser.rs")?;
    whole(build("corners")).generate("mc/corners.rs")?;
    let llvm = |name| whole(build(name)).include_dir("td/llvm").allow_unwritten_hooks(true);
    llvm("llvm/back_end").generate("mc/llvm_bare.rs")?;
    llvm("llvm/meanings").generate("mc/llvm_declared.rs")?;
    whole(build("manual")).generate("mc/manual.rs")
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
    scan_support::generate(Generator::new(), "llvm19", &input, &tree.join("llvm/include"), "WHOLE")
}
