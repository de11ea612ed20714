//! Turns `defs/` into the tables that drive the backend.

use tdgen::Build;

fn main() -> Result<(), tdgen::Error> {
    let target = |file| Build::new(file).legalizer().dag_isel().asm_writer();
    let with_records =
        |build, classes: &[&str]| classes.iter().copied().fold(build, Build::records);

    Build::new("defs/common/common.td").legalizer().records("Spelling").generate("common.rs")?;

    let nvptx = target("defs/nvptx/nvptx.td").intrinsics().searchable_tables();
    with_records(nvptx, &["MathOp", "OrConstant", "PtxVersion", "Registers"])
        .generate("nvptx.rs")?;

    let classes = ["Entry", "Gcn", "Hazard", "InlineConstant", "Slot", "Trait"];
    with_records(target("defs/amdgpu/amdgpu.td"), &classes).generate("amdgpu.rs")
}
