/// The name of each description, and what is generated from it. `build.rs` and the test of
/// `generated/` both include this.
fn generators() -> [(&'static str, tdgen::Generator); 3] {
    use tdgen::Generator;
    let with_records =
        |generator, classes: &[&str]| classes.iter().copied().fold(generator, Generator::records);
    let target = |classes: &[&str]| {
        let generator =
            Generator::new().legalizer().dag_isel().asm_writer().records("OptionalFeature");
        with_records(generator, classes).derive_for("Opcode", "From").derive_for("Feature", "From")
    };

    let common = ["Demand", "Fill", "Form", "Hint", "Marker", "Narrowing", "Outcome", "Spelling"];
    let nvptx = ["Directive", "MathOp", "Move", "PtxVersion", "Registers", "Space"];
    let amdgpu = [
        "Entry",
        "Gcn",
        "Hazard",
        "InlineConstant",
        "IntegerRange",
        "OwnIntrinsic",
        "PairOption",
        "Selection",
        "Slot",
        "Trait",
    ];
    [
        ("common", with_records(Generator::new().legalizer(), &common)),
        ("nvptx", target(&nvptx).intrinsics().searchable_tables()),
        ("amdgpu", target(&amdgpu)),
    ]
}
