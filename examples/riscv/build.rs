fn main() -> Result<(), tdgen::Error> {
    tdgen::Build::new("isa/riscv.td")
        .code_emitter()
        .disassembler()
        .asm_matcher()
        .generate("riscv.rs")
}
