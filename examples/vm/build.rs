fn main() -> Result<(), tdgen_tables::Error> {
    tdgen_tables::Build::new("vm.td")
        .records("Op")
        .records("Branch")
        .records("Operand")
        .derive("Display, FromStr, From, serde::Serialize, serde::Deserialize")
        .attribute_for("Op", r#"#[serde(rename_all = "lowercase")]"#)
        .discriminant("Op.Code")
        .doc("Op.Summary")
        .reference("Branch.Inverse")
        .typed_dags(true)
        .lint(true)
        .generate("vm.rs")
}
