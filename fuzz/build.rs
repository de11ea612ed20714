//! Generates the assemblers that `asm_parser` runs.

fn main() -> Result<(), tdgen::Error> {
    for (input, output) in [
        ("../examples/riscv/isa/riscv.td", "riscv.rs"),
        ("../codegen/tests/compiled/td/byte.td", "byte.rs"),
    ] {
        tdgen::Build::new(input).code_emitter().asm_matcher().generate(output)?;
    }
    Ok(())
}
