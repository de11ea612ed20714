/// The name of each description, and what is generated from it. `build.rs` and the test of
/// `generated/` both include this.
fn generators() -> [(&'static str, tdgen::Generator); 3] {
    use tdgen::Generator;
    let target = || Generator::new().legalizer().dag_isel().asm_writer();
    let with_records =
        |generator, classes: &[&str]| classes.iter().copied().fold(generator, Generator::records);

    let nvptx = target().intrinsics().searchable_tables();
    let amdgpu_classes = ["Entry", "Gcn", "Hazard", "InlineConstant", "Slot", "Trait"];
    [
        ("common", Generator::new().legalizer().records("Spelling")),
        ("nvptx", with_records(nvptx, &["MathOp", "OrConstant", "PtxVersion", "Registers"])),
        ("amdgpu", with_records(target(), &amdgpu_classes)),
    ]
}
